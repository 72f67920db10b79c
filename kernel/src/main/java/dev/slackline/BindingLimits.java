package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.tally.RackLinkLoads;
import dev.slackline.internal.term.Breaches;
import dev.slackline.model.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Finds the limits on amounts that a placement has nearly used up, or has exceeded. */
final class BindingLimits {
    private static final double LEAST_SHARE = 0.9;

    private final Evaluation evaluation;
    private final Graph graph;
    private final Loads loads;
    private final List<Limit> found = new ArrayList<>();

    private BindingLimits(Evaluation evaluation) {
        this.evaluation = evaluation;
        graph = evaluation.graph;
        loads = evaluation.loads;
    }

    /** The fullest first. */
    static List<Limit> of(Evaluation evaluation) {
        BindingLimits limits = new BindingLimits(evaluation);
        limits.addApplications();
        limits.addThreads();
        Arrays.stream(evaluation.graph.dimensions.all)
                .filter(row -> row.limited)
                .forEach(limits::addDimension);
        limits.addRackLinks();
        return limits.found.stream()
                .sorted(Comparator.comparingDouble(limit -> -limit.share()))
                .toList();
    }

    private void addApplications() {
        for (int application = 0; application < graph.applicationCount; application++) {
            String id = graph.applicationId(application);
            add(Rule.MAX_LATENCY, id, evaluation.timeline.latency(application), graph.maxLatency[application]);
            add(Rule.MIN_THROUGHPUT, id, graph.minThroughput[application], loads.strains.maxThroughput(application));
        }
    }

    private void addThreads() {
        IntToDoubleFunction fill = vertex -> graph.fill(vertex, loads.service[vertex]);
        for (int operator = 0; operator < graph.operators.count; operator++) {
            int fullest = graph.operators.greatestInstance(operator, fill);
            add(
                    Rule.THREAD,
                    graph.instance(fullest).toString(),
                    fill.applyAsDouble(fullest),
                    graph.threadLimit(fullest));
        }
    }

    private void addDimension(Dimension row) {
        BitSet seen = new BitSet();
        for (int at = 0; at < row.capacity.length; at++) {
            int node = row.scope == Dimension.Scope.PAIR ? graph.network.linkEnd[at] : at;
            if (loads.residents.count(node) > 0 && !seen.get(row.placeOf[at])) {
                seen.set(row.placeOf[at]);
                String subject = switch (row.scope) {
                    case NODE -> (row.name.equals(row.rule.label) ? "" : row.name + " of ") + graph.nodes.id(node);
                    case GROUP -> Breaches.placeOf(graph, row.rule, node);
                    case PAIR -> graph.nodes.id(node) + " to " + graph.nodes.id(graph.network.linkEnd[at ^ 1]);
                };
                double background = row == graph.dimensions.cpu ? graph.nodes.background[node] : 0;
                add(row.rule, subject, loads.used(row, at), row.capacity[at], background);
            }
        }
    }

    private void addRackLinks() {
        RackLinkLoads carried = loads.tallies.rackLinks;
        List<Link> links = graph.problem.cluster().rackLinks();
        for (int channel = 0; carried != null && channel < 2 * links.size(); channel++) {
            Link link = links.get(channel >> 1);
            String subject = channel % 2 == 0 ? link.from() + " to " + link.to() : link.to() + " to " + link.from();
            add(Rule.RACK_LINK, subject, carried.carried(channel), graph.network.rackLinks.bandwidth[channel >> 1]);
        }
    }

    private void add(Rule rule, String subject, double used, double available) {
        add(rule, subject, used, available, 0);
    }

    private void add(Rule rule, String subject, double used, double available, double background) {
        if (available > 0 && used >= LEAST_SHARE * available) {
            found.add(new Limit(rule, subject, used, available, background));
        }
    }
}
