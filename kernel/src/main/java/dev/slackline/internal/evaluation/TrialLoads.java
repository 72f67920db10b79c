package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.state.ScoreDelta;
import dev.slackline.internal.state.Tallies;

/** What a {@link Trial} would change on its two nodes, and with that in the sums and in all rules but the service levels. */
final class TrialLoads {
    final NodeChange home;
    final NodeChange target;
    final TrialTraffic traffic;

    /** Seconds per tuple of the trial's vertices on their new nodes. */
    double firstService;

    double secondService;

    private final Graph graph;
    private final Loads loads;
    private final Trial trial;
    private final ScoreDelta delta;

    TrialLoads(Loads loads, Trial trial) {
        this.loads = loads;
        this.trial = trial;
        graph = loads.graph;
        home = new NodeChange(graph);
        target = new NodeChange(graph);
        traffic = new TrialTraffic(loads, trial);
        delta = new ScoreDelta(loads);
    }

    /** Describes the present trial. Traffic takes time in the vertices' degrees, so it is left out unless asked for. */
    void compute(boolean withTraffic) {
        home.reset(trial.home);
        target.reset(trial.target);
        firstService = loads.serviceOn(trial.first, trial.target);
        home.add(trial.first, loads.service[trial.first], -1);
        target.add(trial.first, firstService, 1);
        if (trial.isSwap()) {
            secondService = loads.serviceOn(trial.second, trial.home);
            target.add(trial.second, loads.service[trial.second], -1);
            home.add(trial.second, secondService, 1);
        }
        if (withTraffic && graph.flows) {
            traffic.compute(home, target);
        }
    }

    /** Turns the present score's sums and excess into the trial's, which must be computed with traffic. */
    void applyTo(Score score) {
        addVertex(trial.first, trial.second, firstService);
        if (trial.isSwap()) {
            addVertex(trial.second, trial.first, secondService);
        }
        delta.addNodes(home, target);
        for (int k = 0; k < traffic.channels.size(); k++) {
            int channel = traffic.channels.getInt(k);
            delta.addChannel(channel, traffic.overChannel[channel]);
        }
        delta.applyTo(score);
        if (loads.tallies.any) {
            priceTallies(score);
        }
    }

    /** A tally has no price but to count the move and take it back, which takes time in the vertices' degrees at most. */
    private void priceTallies(Score score) {
        Tallies tallies = loads.tallies;
        tallies.addTo(score, -1);
        putInTallies(trial.target, trial.home);
        tallies.addTo(score, 1);
        putInTallies(trial.home, trial.target);
    }

    private void putInTallies(int nodeOfFirst, int nodeOfSecond) {
        loads.tallies.put(trial.first, nodeOfFirst);
        if (trial.isSwap()) {
            loads.tallies.put(trial.second, nodeOfSecond);
        }
    }

    private void addVertex(int vertex, int swapped, double service) {
        int from = loads.nodeOf[vertex];
        int to = trial.nodeAfter(vertex);
        delta.addVertex(vertex, from, loads.service[vertex], -1);
        delta.addVertex(vertex, to, service, 1);
        int swappedOperator = swapped == Trial.NONE ? Trial.NONE : graph.operatorOf[swapped];
        loads.affinity.priceMove(graph.operatorOf[vertex], from, to, swappedOperator, delta);
    }
}
