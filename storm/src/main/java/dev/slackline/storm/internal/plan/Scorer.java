package dev.slackline.storm.internal.plan;

import static dev.slackline.storm.internal.cluster.SlotIndex.NONE;

import dev.slackline.storm.internal.flow.CpuModel.Strain;
import dev.slackline.storm.internal.flow.Routing;
import dev.slackline.storm.internal.plan.Score.Criterion;
import java.util.BitSet;

/** Scores the layout of its {@link Occupancy} under Storm's routing, in O(executors + the ends of all streams). */
final class Scorer {
    /** Below this strain messages matter more than the peak, so that noise does not move a topology that is nearly idle. */
    private static final double STRAIN_FLOOR = 0.02;

    /** An assumed strain only settles near ties. */
    private static final double ASSUMED_STRAIN_WEIGHT = 0.01;

    /** What each worker that a re-placement touches must gain. */
    private static final double COST_PER_TOUCH = 0.005;

    final Occupancy occupancy;

    private final SearchSpace space;
    private final SchedulingRound round;
    private final boolean rebalancing;
    private final boolean baselineFits;
    private final boolean exceedsTopologyWorkers;
    private final BitSet runningSlots = new BitSet();
    private final BitSet touched = new BitSet();
    private final Score tolerated = new Score();
    private int[] chosenNodes = {};

    /** @param rebalancing whether the topology is whole, and may change only within the budget */
    Scorer(SearchSpace space, boolean rebalancing) {
        this.space = space;
        this.rebalancing = rebalancing;
        round = space.round;
        occupancy = new Occupancy(space);
        space.baseline.ifPresent(baseline -> occupancy.reset(baseline.layout));
        baselineFits = occupancy.violation() <= Score.TOLERANCE;
        exceedsTopologyWorkers = round.graph.fewestWorkers() > round.graph.topology.getNumWorkers();
        round.running.workers().keySet().forEach(slot -> runningSlots.set(round.slots.numberOf(slot)));
    }

    /** From now on only what goes beyond that amount counts. */
    void tolerate(Criterion criterion, double amount) {
        tolerated.set(criterion, amount);
    }

    /** From now on executors should be on the supervisors that the kernel chose. */
    void follow(int[] nodes) {
        chosenNodes = nodes;
    }

    Candidate score(int[] layout) {
        occupancy.reset(layout);
        return new Candidate(layout, score());
    }

    /** The strain of the fullest thread or supervisor, plus the floor. */
    double bottleneck(int[] layout) {
        return STRAIN_FLOOR
                + round.cpu.strain(round.routing.route(layout), layout).max();
    }

    Score score() {
        int[] layout = occupancy.layout;
        Routing routing = round.routing.route(layout);
        Strain strain = round.cpu.strain(routing, layout);
        var score = new Score();
        set(score, Criterion.LIMITS, occupancy.violation());
        set(
                score,
                exceedsTopologyWorkers ? Criterion.SPARE_WORKERS : Criterion.EXTRA_WORKERS,
                occupancy.workers() - space.workers);
        if (space.baseline.isPresent()) {
            Baseline baseline = space.baseline.get();
            set(
                    score,
                    Criterion.REGRESSION,
                    baseline.shortfall(occupancy) + (baselineFits ? baseline.loss(routing) : 0));
            set(
                    score,
                    Criterion.CROWDING,
                    round.flows.measured() || round.settings.followsKernel ? 0 : baseline.crowding(layout));
        }
        set(score, Criterion.IMBALANCE, occupancy.imbalance());
        set(score, Criterion.DISRUPTION, disruption(layout));
        set(score, Criterion.SKEW, routing.skew());
        set(score, Criterion.OVERCOMMITMENT, occupancy.overcommitment());
        set(score, Criterion.OVERLOAD, round.flows.measured() && strain.max() > round.settings.maxUtilization ? 1 : 0);
        set(score, Criterion.DISPLACEMENT, displacement(layout));
        score.set(
                Criterion.COST,
                cost(routing, strain.norm()) + (rebalancing ? COST_PER_TOUCH * touched.cardinality() : 0));
        return score;
    }

    /**
     * With measurements it is a logarithm, so that a difference is a relative gain, and the strain holds the work for messages.
     * Shuffles count once more in any case: Nimbus reports no sizes, and bulk data seldom has a key.
     */
    private double cost(Routing routing, double strain) {
        return routing.shuffleShare()
                + (round.flows.measured()
                        ? Math.log(strain + STRAIN_FLOOR * Math.exp(routing.remoteShare()))
                        : routing.remoteShare() + ASSUMED_STRAIN_WEIGHT * strain / (1 + strain));
    }

    private void set(Score score, Criterion criterion, double value) {
        score.set(criterion, Math.max(0, value - tolerated.get(criterion)));
    }

    /** Fills {@link #touched} too. */
    private double disruption(int[] layout) {
        touched.clear();
        int moves = 0;
        for (int executor = 0; executor < layout.length; executor++) {
            int from = space.running[executor];
            if (from != layout[executor]) {
                touched.set(layout[executor]);
                touched.set(from == NONE ? layout[executor] : from);
                moves++;
            }
        }
        if (rebalancing) {
            return Math.max(0, touched.cardinality() - round.settings.maxWorkersTouched)
                    + Math.max(0, moves - round.settings.budget.maxMoves());
        }
        touched.and(runningSlots);
        return touched.cardinality();
    }

    private double displacement(int[] layout) {
        double displaced = 0;
        for (int executor = 0; executor < chosenNodes.length; executor++) {
            displaced += chosenNodes[executor] == round.slots.nodeOf(layout[executor]) ? 0 : 1;
        }
        return displaced / layout.length;
    }
}
