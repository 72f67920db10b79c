package dev.slackline.internal.evaluation;

import static dev.slackline.internal.evaluation.ResidentGroups.END;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.timing.Timeline;

/**
 * The times that a {@link Trial} would change: those of the moved vertices and, under contention, of the {@link
 * ResidentGroups groups} on its two nodes.
 */
final class TimeChanges {
    /** The first {@link #applicationCount} have a moved vertex or a changed group. */
    final int[] applications;

    int applicationCount;

    /** The changed groups as linked lists: by application, and by group. */
    final int[] firstGroup;

    final int[] nextGroup;

    /** By group: the new time less the old. */
    final double[] change;

    /** Σ meanWeight × (new time - old time). */
    double weightedChange;

    private final Graph graph;
    private final Loads loads;
    private final double[] time;
    private final ResidentGroups groups;
    private final Trial trial;
    private final TrialLoads changes;
    private final boolean[] listed;
    private double firstTime;
    private double secondTime;

    TimeChanges(Timeline timeline, ResidentGroups groups, Trial trial, TrialLoads changes) {
        this.groups = groups;
        this.trial = trial;
        this.changes = changes;
        graph = timeline.graph;
        loads = timeline.loads;
        time = timeline.time;
        applications = new int[graph.applicationCount];
        firstGroup = new int[graph.applicationCount];
        listed = new boolean[graph.applicationCount];
        nextGroup = new int[groups.nextOnNode.length];
        change = new double[graph.vertexCount];
    }

    /** Works out the present trial. Its loads must be computed, and the groups repaired. */
    void compute() {
        while (applicationCount > 0) {
            int application = applications[--applicationCount];
            for (int group = firstGroup[application]; group != END; group = nextGroup[group]) {
                change[group] = 0;
            }
            listed[application] = false;
        }
        weightedChange = 0;
        firstTime = retime(changes.target, trial.first, changes.firstService);
        secondTime = retime(changes.home, trial.second, changes.secondService);
        addMoved(trial.first, firstTime);
        if (trial.isSwap()) {
            addMoved(trial.second, secondTime);
        }
    }

    double timeAfter(int vertex) {
        if (trial.moves(vertex)) {
            return vertex == trial.first ? firstTime : secondTime;
        }
        return time[vertex] + changeOf(vertex);
    }

    /** For a vertex that stays on its node. */
    double changeOf(int vertex) {
        return change[groups.groupOf[vertex]];
    }

    /** Returns the time of the vertex that arrives, if there is one. */
    private double retime(NodeChange onNode, int arriving, double service) {
        if (!graph.contention) {
            return arriving == Trial.NONE ? 0 : graph.queued(arriving, service);
        }
        int node = onNode.node;
        double load = loads.usedAfter(graph.dimensions.cpu, onNode);
        double squares = loads.squares(node) + onNode.squares;
        double weighted = 0;
        for (int group = groups.firstOnNode[node]; group != END; group = groups.nextOnNode[group]) {
            if (trial.moves(group) && groups.nextMember[group] == END) {
                continue;
            }
            double seconds = time(group, loads.service[group], node, load, squares) - time[group];
            if (seconds != 0) {
                int application = graph.applicationOf[group];
                list(application);
                nextGroup[group] = firstGroup[application];
                firstGroup[application] = group;
                change[group] = seconds;
                weighted += groups.meanWeight[group] * seconds;
            }
        }
        weightedChange += weighted;
        return arriving == Trial.NONE ? 0 : time(arriving, service, node, load, squares);
    }

    /** Its old group's weight has counted it already, as if it stayed. */
    private void addMoved(int vertex, double seconds) {
        weightedChange += graph.meanWeight[vertex] * (seconds - time[vertex] - changeOf(vertex));
        list(graph.applicationOf[vertex]);
    }

    private void list(int application) {
        if (!listed[application]) {
            listed[application] = true;
            firstGroup[application] = END;
            applications[applicationCount++] = application;
        }
    }

    private double time(int vertex, double service, int node, double load, double squares) {
        double own = graph.busy(vertex, service);
        return graph.queued(vertex, service * graph.crowding(node, load - own, squares - own * own));
    }
}
