package dev.slackline;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Residents;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** How one node that is on fares under a placement. Immutable and thread-safe. */
public final class NodeResult {
    private final String id;
    private final int state;
    private final double utilization;
    private final double power;
    private final double load;
    private final Map<String, Double> resources;

    NodeResult(Loads loads, int node) {
        id = loads.graph.nodes.id(node);
        state = loads.stateOf[node];
        load = loads.load(node);
        utilization = load / loads.graph.nodes.cores[node];
        power = loads.sums.ofNode(Figure.POWER, node);
        Map<String, Double> used = new LinkedHashMap<>();
        loads.graph.nodes.declaration[node].resources().keySet().forEach(name -> used.put(name, 0.0));
        for (int vertex = loads.residents.first(node); vertex != Residents.END; vertex = loads.residents.next(vertex)) {
            for (Dimension row : loads.graph.dimensions.demanded[loads.graph.operatorOf[vertex]]) {
                if (row.rule == Rule.RESOURCE) {
                    used.put(row.name, loads.used(row, node));
                }
            }
        }
        resources = Collections.unmodifiableMap(used);
    }

    /** The node's id. */
    public String id() {
        return id;
    }

    /** Its DVFS state; 0 is full speed. */
    public int state() {
        return state;
    }

    /** Its load, background load included, over its cores. Above 1 when overloaded. */
    public double utilization() {
        return utilization;
    }

    /** The watts that it draws. */
    public double power() {
        return power;
    }

    /** The cores in use, with background load and remote work. */
    public double load() {
        return load;
    }

    /** What is used of each resource that it has or that its instances demand. */
    public Map<String, Double> resources() {
        return resources;
    }
}
