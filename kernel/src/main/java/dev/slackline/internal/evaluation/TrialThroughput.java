package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.util.Residents;
import dev.slackline.internal.util.Worklist;

/**
 * What a {@link Trial} would do to the minThroughput rule. Strain changes on its two nodes and at the far ends of their
 * links, so only applications on those nodes need a look. One that keeps its limit now and on every changed node still does.
 */
final class TrialThroughput {
    private final Graph graph;
    private final Loads loads;
    private final Trial trial;
    private final TrialLoads changes;
    private final ServiceLevels levels;
    private final NodeChange unchanged;
    private final Worklist applications;

    /** By node: its strain after the trial, and the {@link #round} in which that was computed. */
    private final double[] strain;

    private final long[] nodeRound;
    private long round;

    TrialThroughput(Loads loads, Trial trial, TrialLoads changes, ServiceLevels levels) {
        this.loads = loads;
        this.trial = trial;
        this.changes = changes;
        this.levels = levels;
        graph = loads.graph;
        unchanged = new NodeChange(graph);
        applications = new Worklist(graph.applicationCount);
        strain = new double[graph.nodes.count];
        nodeRound = new long[graph.nodes.count];
    }

    /** Replaces the overflows that the trial changes. Its loads must be computed with traffic. */
    void replaceOverflows() {
        round++;
        double greatest = Math.max(visit(trial.home), visit(trial.target));
        for (int k = 0; k < changes.traffic.channels.size(); k++) {
            int channel = changes.traffic.channels.getInt(k);
            greatest = Math.max(greatest, visit(graph.network.linkEnd[channel]));
            greatest = Math.max(greatest, visit(graph.network.linkEnd[channel ^ 1]));
        }
        greatest = Math.max(greatest, threadStrain(trial.first));
        greatest = trial.isSwap() ? Math.max(greatest, threadStrain(trial.second)) : greatest;
        for (int application = applications.pollFirst(); application >= 0; application = applications.pollFirst()) {
            if (levels.throughput.isViolated(application) || levels.throughputOverflow(application, greatest) > 0) {
                levels.throughput.replace(application, levels.throughputOverflow(application, strainOf(application)));
            }
        }
    }

    /** Lists the limited applications on a changed node, and returns its new strain. */
    private double visit(int node) {
        Residents residents = loads.residents;
        for (int vertex = nodeRound[node] == round ? Residents.END : residents.first(node);
                vertex != Residents.END;
                vertex = residents.next(vertex)) {
            if (graph.minThroughput[graph.applicationOf[vertex]] > 0) {
                applications.add(graph.applicationOf[vertex]);
            }
        }
        return nodeStrain(node);
    }

    private double strainOf(int application) {
        double greatest = 0;
        for (int vertex = graph.firstVertexOf[application]; vertex < graph.firstVertexOf[application + 1]; vertex++) {
            greatest = Math.max(greatest, Math.max(threadStrain(vertex), nodeStrain(trial.nodeAfter(vertex))));
        }
        return greatest;
    }

    private double threadStrain(int vertex) {
        return graph.fill(vertex, loads.serviceOn(vertex, trial.nodeAfter(vertex)));
    }

    private double nodeStrain(int node) {
        if (nodeRound[node] != round) {
            unchanged.reset(node);
            NodeChange change = node == trial.home ? changes.home : node == trial.target ? changes.target : unchanged;
            strain[node] = loads.strains.after(change, changes.traffic.overChannel);
            nodeRound[node] = round;
        }
        return strain[node];
    }
}
