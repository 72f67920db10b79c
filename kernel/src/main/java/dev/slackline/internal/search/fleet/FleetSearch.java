package dev.slackline.internal.search.fleet;

import static dev.slackline.internal.search.fleet.move.RandomTrials.CLOSING;
import static dev.slackline.internal.search.fleet.move.RandomTrials.EXCHANGE;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.move.Exchanges;
import dev.slackline.internal.search.fleet.move.JobMoves;
import dev.slackline.internal.search.fleet.move.PenaltyRepair;
import dev.slackline.internal.search.fleet.move.RandomTrials;
import dev.slackline.internal.search.fleet.problem.FigureWeights;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.search.fleet.problem.Parameters;
import dev.slackline.internal.search.fleet.problem.Parameters.Name;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.state.Assignment;
import dev.slackline.internal.search.fleet.state.SearchState;
import dev.slackline.internal.search.fleet.state.Territory;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;

/**
 * Simulated annealing from one feasible placement to the next. A <em>trial</em> makes one move. If that lowers the objective
 * but breaks limits, {@link PenaltyRepair} gets some steps to mend them, and the trial is taken back if it fails. A
 * placement that is not feasible to begin with is repaired first.
 */
final class FleetSearch {

    /** Each closing that fails gives the next so much more patience. */
    private static final double PATIENCE_GROWTH = 1.1;

    private static final long STEPS_BETWEEN_READINGS = 4_000;

    /** A few times what the construction itself takes. */
    private static final long CONSTRUCTION_REPAIR_STEPS_PER_VERTEX = 400;

    /** A gain of one mean node's worth buys so many times more patience. */
    private static final double PATIENCE_PER_GAIN = 100;

    final SearchState state;
    final Territory territory;
    final Rng rng;
    final BestReporter best;

    private final Assignment assignment;
    private final Units units;
    private final Graph graph;
    private final Parameters parameters;
    private final RandomTrials trials;
    private final PenaltyRepair repair;

    private final YieldShares shares;
    private double temperature;

    private double closingPatience;

    /** The kind of the trial that is being repaired, or -1. */
    private int pending = -1;

    private double objectiveBefore;
    private double threshold;
    private long stepsBefore;
    private double leastViolation;
    private long givesUpAt;
    private long stepsTaken;

    FleetSearch(Graph original, Units units, NodeRows rows, Parameters parameters, Rng rng) {

        this.parameters = parameters;
        shares = new YieldShares(CLOSING + 1, parameters.get(Name.LEAST_SHARE));
        closingPatience = parameters.get(Name.CLOSING_PATIENCE);
        this.units = units;
        this.rng = rng;
        graph = units.graph;
        state = new SearchState(units, rows, parameters);
        assignment = state.assignment;
        territory = new Territory(graph);
        JobMoves moves = new JobMoves(state, territory, rng);
        Exchanges exchanges = new Exchanges(state);
        repair = new PenaltyRepair(state, territory, exchanges, moves, rng);
        trials = new RandomTrials(state, territory, moves, exchanges, rng);
        best = new BestReporter(state, original);
    }

    /** Starts afresh from a whole placement, with all of the problem as its territory. */
    void start(NodeRows rows, int[] nodeOf) {
        state.reset(rows, nodeOf);
        territory.takeAll();
        resume();
        best.restart();
    }

    /** Goes on after the territory or the placement has been changed from outside. */
    void resume() {
        pending = -1;
        repair.forget();
        FigureWeights weights = assignment.rows.weights;
        territory.reopen(assignment, !weights.chargesNodes || !state.isFeasible());
        boolean gradual = weights.perSecond > 0
                || weights.perRemoteByte > 0
                || weights.tallied
                || units.migrations != null
                || assignment.rows.hasUnitCosts();
        for (int kind = 0; kind < CLOSING; kind++) {
            shares.allow(kind, (gradual || !weights.chargesNodes) && parameters.allows(kind));
        }
        // An exchange's price knows what the latency may lose, and nothing of what it may gain.
        shares.allow(
                EXCHANGE, (weights.perRemoteByte > 0 || assignment.rows.hasUnitCosts()) && parameters.allows(EXCHANGE));
        shares.allow(CLOSING, weights.chargesNodes && (parameters.allows(CLOSING) || !gradual));
    }

    /** From now on it closes no node and accepts no loss. */
    void keepNodes() {
        shares.allow(CLOSING, false);
        for (int kind = 0; kind < EXCHANGE; kind++) {
            shares.allow(kind, true);
        }
        temperature = 0;
    }

    void holdTemperature(double constant) {
        temperature = constant;
    }

    /** Sets the temperature for a point of the cooling, from 0 to 1. */
    void cool(double progress) {
        double hot = parameters.get(Name.HOT);
        temperature = hot * StrictMath.exp(progress * StrictMath.log(parameters.get(Name.COLD) / hot));
    }

    /** Whether it searches the whole problem and has itself reported a placement like this one, so that it can go on. */
    boolean isAsGoodAs(Solution source) {
        Solution reported = best.lastReport();
        return reported != null
                && territory.isWhole()
                && (source == reported || (!source.score.feasible() && !state.isFeasible()));
    }

    /** Works for a whole slice, and returns the steps made. */
    long work(WorkSlice slice) {
        long before = assignment.steps;
        while (slice.goesOn(takeSteps())) {
            advance();
        }
        return assignment.steps - before;
    }

    /** Works for some microseconds. */
    void advance() {
        long end = assignment.steps + STEPS_BETWEEN_READINGS;
        if (territory.jobs.isEmpty() || territory.open.size() == 0) {
            assignment.steps = end;
        }
        while (assignment.steps < end) {
            if (pending >= 0) {
                continueTrial();
            } else if (state.isFeasible()) {
                beginTrial(shares.next());
            } else {
                repairStep();
            }
        }
    }

    /** The steps made since the last call. */
    long takeSteps() {
        long steps = assignment.steps - stepsTaken;
        stepsTaken = assignment.steps;
        return steps;
    }

    /** Moves to another whole placement, and keeps its best. */
    void follow(int[] nodeOf) {
        dropTrial();
        state.follow(nodeOf);
        best.keepIfBetter();
    }

    /** Returns whether the placement is feasible within so many steps. */
    boolean repairWithin(long steps) {
        resume();
        for (long end = assignment.steps + steps; !state.isFeasible() && assignment.steps < end; ) {
            repairStep();
        }
        return state.isFeasible();
    }

    /** Repairs for some microseconds at most, and returns the steps made. */
    long repairBriefly() {
        long before = assignment.steps;
        while (!state.isFeasible() && assignment.steps < before + STEPS_BETWEEN_READINGS) {
            repair.step();
        }
        return assignment.steps - before;
    }

    /** Gives a placement that has just been built into the state a short repair. Returns the least violating one seen. */
    int[] repairConstruction(Deadline deadline) {
        resume();
        best.restart();
        long steps = CONSTRUCTION_REPAIR_STEPS_PER_VERTEX * graph.vertexCount;
        WorkSlice slice = WorkSlice.ofSteps(deadline, steps);
        takeSteps();
        while (!state.isFeasible() && slice.goesOn(takeSteps())) {
            repairStep();
        }
        return best.nodes();
    }

    /** The placement before any trial that is under way, in a new array. */
    int[] presentNodes() {
        return pending >= 0 ? state.nodesAt(state.trialStart) : assignment.nodeOf.clone();
    }

    private void repairStep() {
        repair.step();
        best.keepIfBetter();
        if (state.isFeasible()) {
            best.hasten();
            resume();
        }
    }

    private void dropTrial() {
        if (pending >= 0) {
            state.restore(state.trialStart);
            pending = -1;
        }
    }

    private void beginTrial(int kind) {
        stepsBefore = assignment.steps;
        objectiveBefore = state.objective();
        threshold = objectiveBefore + temperature * rng.exponential();
        assignment.steps += 20;
        if (!trials.make(kind, threshold)) {
            state.rollback();
            record(kind, 0);
            return;
        }
        state.trialStart.take();
        state.commit();
        pending = kind;
        leastViolation = Double.POSITIVE_INFINITY;
        continueTrial();
    }

    private void continueTrial() {
        if (!state.isFeasible()) {
            if (state.violation() < 0.999 * leastViolation) {
                leastViolation = state.violation();
                double gain = Math.max(0, objectiveBefore - state.objective());
                double patience = parameters.get(Name.PATIENCE) * (1 + PATIENCE_PER_GAIN * gain);
                givesUpAt = assignment.steps + (long) (pending == CLOSING ? closingPatience : patience);
            }
            if (assignment.steps < givesUpAt && (pending == CLOSING || state.objective() < threshold)) {
                repair.step();
                return;
            }
        }
        boolean accepted = state.isFeasible() && state.objective() < threshold;
        if (!accepted) {
            state.restore(state.trialStart);
            closingPatience *= pending == CLOSING ? PATIENCE_GROWTH : 1;
        } else {
            best.keepIfBetter();
        }
        repair.forget();
        if (pending == CLOSING) {
            territory.reopen(assignment, false);
        }
        record(pending, objectiveBefore - state.objective());
        pending = -1;
    }

    private void record(int kind, double gain) {
        shares.record(kind, gain, assignment.steps - stepsBefore);
    }
}
