package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.state.Residents;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The times that a move or a swap would change, in pipelined timing: those of the moved vertices and, under contention,
 * of all others on the two nodes.
 *
 * <p>Vertices of one operator and one rate on one node change alike. They form a <em>group</em>, whose time is computed
 * once. Groups are linked by application, and vertices by group; {@link #END} ends both lists.
 */
final class TimeChanges {
    static final int END = -1;

    /** The applications that have a moved vertex or a group. */
    final IntArrayList applications;

    /** By application. */
    final int[] firstGroup;

    final int[] nextGroup;
    final int[] firstMember;

    /** By vertex. */
    final int[] nextMember;

    /** By group: the new time less the old. */
    final double[] change;

    /** By group: the longest path through a member, before the change. */
    final double[] longestPath;

    private final Graph graph;
    private final Loads loads;
    private final Timeline timeline;
    private final Trial trial;
    private final TrialLoads changes;

    /** By vertex; valid for those that {@link #isRetimed}. */
    private final double[] timeAfter;

    /** By operator: its latest group. Never cleared, so an entry counts only if that group confirms it. */
    private final int[] groupOfOperator;

    private final boolean[] listed;
    private int groups;
    private double weightedChange;

    TimeChanges(Timeline timeline, Trial trial, TrialLoads changes) {
        this.timeline = timeline;
        this.changes = changes;
        this.trial = trial;
        graph = timeline.graph;
        loads = timeline.loads;
        int most = graph.contention ? graph.vertexCount : 0;
        applications = new IntArrayList(graph.applicationCount);
        firstGroup = new int[graph.applicationCount];
        listed = new boolean[graph.applicationCount];
        nextGroup = new int[most];
        firstMember = new int[most];
        nextMember = new int[most];
        change = new double[most];
        longestPath = new double[most];
        timeAfter = new double[graph.vertexCount];
        groupOfOperator = new int[graph.operators.count];
        Arrays.fill(firstGroup, END);
    }

    /** Works out the present trial. Its loads must be computed, and the timeline's tails repaired. */
    void compute() {
        for (int k = 0; k < applications.size(); k++) {
            firstGroup[applications.getInt(k)] = END;
            listed[applications.getInt(k)] = false;
        }
        applications.clear();
        groups = 0;
        weightedChange = 0;
        retime(changes.home, trial.first, trial.second, changes.secondService);
        retime(changes.target, trial.second, trial.first, changes.firstService);
    }

    double timeAfter(int vertex) {
        return isRetimed(vertex) ? timeAfter[vertex] : timeline.time[vertex];
    }

    /** Σ meanWeight × (new time - old time). */
    double weightedChange() {
        return weightedChange;
    }

    private boolean isRetimed(int vertex) {
        int node = loads.nodeOf[vertex];
        return graph.contention ? node == trial.home || node == trial.target : trial.moves(vertex);
    }

    private void retime(NodeChange onNode, int leaving, int arriving, double service) {
        int node = onNode.node;
        double load = graph.contention ? loads.usedAfter(graph.dimensions.cpu, onNode) : 0;
        double squares = graph.contention ? loads.squares(node) + onNode.squares : 0;
        if (arriving != Trial.NONE) {
            timeAfter[arriving] = time(arriving, service, node, load, squares);
            weightedChange += graph.meanWeight[arriving] * (timeAfter[arriving] - timeline.time[arriving]);
            list(graph.applicationOf[arriving]);
        }
        if (graph.contention) {
            retimeResidents(node, leaving, load, squares);
        }
    }

    private void retimeResidents(int node, int leaving, double load, double squares) {
        Residents residents = loads.residents;
        int[] operatorOf = graph.operatorOf;
        double[] rate = graph.rate;
        double[] start = timeline.start;
        double[] tail = timeline.paths.tail;
        int firstOfNode = groups;
        double weighted = 0;
        for (int vertex = residents.first(node); vertex != Residents.END; vertex = residents.next(vertex)) {
            if (vertex == leaving) {
                continue;
            }
            int group = groupOfOperator[operatorOf[vertex]];
            int peer = group >= firstOfNode && group < groups ? firstMember[group] : END;
            double path = start[vertex] + tail[vertex];
            if (peer != END && operatorOf[peer] == operatorOf[vertex] && rate[peer] == rate[vertex]) {
                timeAfter[vertex] = timeAfter[peer];
                nextMember[vertex] = peer;
                if (path > longestPath[group]) {
                    longestPath[group] = path;
                }
            } else {
                timeAfter[vertex] = time(vertex, loads.service[vertex], node, load, squares);
                group = newGroup(vertex, path);
            }
            firstMember[group] = vertex;
            weighted += graph.meanWeight[vertex] * change[group];
        }
        weightedChange += weighted;
    }

    private int newGroup(int vertex, double path) {
        int group = groups++;
        int application = graph.applicationOf[vertex];
        list(application);
        nextGroup[group] = firstGroup[application];
        firstGroup[application] = group;
        groupOfOperator[graph.operatorOf[vertex]] = group;
        nextMember[vertex] = END;
        change[group] = timeAfter[vertex] - timeline.time[vertex];
        longestPath[group] = path;
        return group;
    }

    private void list(int application) {
        if (!listed[application]) {
            listed[application] = true;
            applications.add(application);
        }
    }

    private double time(int vertex, double service, int node, double load, double squares) {
        double own = graph.busy(vertex, service);
        return graph.queued(vertex, service * graph.crowding(node, load - own, squares - own * own));
    }
}
