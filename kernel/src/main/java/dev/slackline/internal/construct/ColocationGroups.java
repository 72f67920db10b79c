package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;

/** The sets of vertices that must share a node: {@code together} groups, joined where they overlap. */
public final class ColocationGroups {
    private final Graph graph;
    /** By operator; null if it is in no group. */
    private final int[][] groupOf;

    public ColocationGroups(Graph graph) {
        this.graph = graph;
        Rules rules = graph.rules;
        groupOf = new int[graph.operators.count][];
        boolean[] visited = new boolean[rules.together.length];
        for (int operator = 0; operator < groupOf.length; operator++) {
            if (groupOf[operator] == null && rules.togetherGroupsOf[operator].length > 0) {
                gather(operator, visited);
            }
        }
    }

    public boolean isGrouped(int vertex) {
        return groupOf[graph.operatorOf[vertex]] != null;
    }

    /** The group of a vertex that is in one, ascending, itself included. */
    public int[] of(int vertex) {
        return groupOf[graph.operatorOf[vertex]];
    }

    /** Whether vertices that are on no node can all go on this one without breaking any rule, or any further. */
    static boolean fit(int[] members, int node, Loads loads) {
        double before = loads.weightedExcess();
        int placed = 0;
        while (placed < members.length && loads.checks.hasRoom(members[placed], node)) {
            loads.place(members[placed++], node);
        }
        boolean fit = placed == members.length && !Tolerance.exceeds(loads.weightedExcess(), before);
        while (placed > 0) {
            loads.unassign(members[--placed]);
        }
        return fit;
    }

    private void gather(int first, boolean[] visited) {
        IntArrayList operators = IntArrayList.of(first);
        for (int next = 0; next < operators.size(); next++) {
            for (int group : graph.rules.togetherGroupsOf[operators.getInt(next)]) {
                if (!visited[group]) {
                    visited[group] = true;
                    operators.addElements(operators.size(), graph.rules.together[group]);
                }
            }
        }
        int[] firstVertex = graph.operators.firstVertex;
        int[] members = operators
                .intStream()
                .sorted()
                .distinct()
                .flatMap(operator -> IntStream.range(firstVertex[operator], firstVertex[operator + 1]))
                .toArray();
        operators.intStream().forEach(operator -> groupOf[operator] = members);
    }
}
