package dev.slackline.internal.search.state;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Neighbourhoods;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/** What one search may change: it moves only what is on its nodes, and only onto the open ones. */
public final class Territory {
    private static final int DRAWS = 16;

    /** Those that have a vertex in it. */
    public final IndexedSet jobs;

    /** The nodes that it may open, and those that it has. */
    public final IndexedSet nodes;

    public final IndexedSet open;

    /** Whether it owns only the vertices that have no home, from the next {@link #take} on. */
    public boolean forcedOnly;

    private final IntArrayList vertices = new IntArrayList();
    private final Assignment assignment;
    private final Graph graph;
    private final Neighbourhoods neighbourhoods;
    private boolean whole;

    Territory(Assignment assignment) {
        this.assignment = assignment;
        graph = assignment.graph;
        neighbourhoods = assignment.units.neighbourhoods;
        jobs = new IndexedSet(graph.applicationCount);
        nodes = new IndexedSet(graph.nodes.count);
        open = new IndexedSet(graph.nodes.count);
    }

    public void takeAll() {
        take(node -> true, true);
    }

    public boolean isWhole() {
        return whole;
    }

    /** Leaves out the nodes that can hold nothing, unless that is all. */
    public void take(IntPredicate ownsNode, boolean all) {
        whole = all;
        vertices.clear();
        jobs.clear();
        nodes.clear();
        for (int pass = 0; pass < 2 && nodes.isEmpty(); pass++) {
            for (int node = 0; node < graph.nodes.count; node++) {
                nodes.set(node, ownsNode.test(node) && (pass > 0 || graph.rules.isUsable(node)));
            }
        }
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            if (owns(vertex)) {
                vertices.add(vertex);
                jobs.add(graph.applicationOf[vertex]);
            }
        }
    }

    /** Unless it is whole, the unit must have a node. */
    public boolean owns(int unit) {
        Units units = assignment.units;
        for (int at = units.firstMember[unit];
                forcedOnly && units.migrations != null && at < units.firstMember[unit + 1];
                at++) {
            if (units.migrations.home[units.member[at]] != Assignment.NOWHERE) {
                return false;
            }
        }
        return whole || nodes.contains(assignment.nodeOfUnit(unit));
    }

    public int vertexCount() {
        return vertices.size();
    }

    /** It must own some job. */
    public int anyVertex(Rng rng) {
        return vertices.getInt(rng.below(vertices.size()));
    }

    /** Opens its nodes: all of them, or those that are in use or free of charge. */
    public void reopen(boolean all) {
        open.clear();
        for (int at = 0; at < nodes.size(); at++) {
            int node = nodes.get(at);
            if (all || !assignment.residents[node].isEmpty() || assignment.rows.fixedCost[node] == 0) {
                open.add(node);
            }
        }
        assignment.steps += nodes.size();
    }

    /** An open node that is near the centre if it finds one. There must be an open node. */
    public int openNear(int centre, Rng rng) {
        for (int tried = 0; tried < DRAWS; tried++) {
            int node = neighbourhoods.draw(centre, rng);
            if (open.contains(node)) {
                return node;
            }
        }
        return open.pick(rng);
    }
}
