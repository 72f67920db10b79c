package dev.slackline.internal.search.fleet;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.Parameters.Name;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Simulated annealing from one feasible placement to the next. A <em>trial</em> makes one move. If that lowers the objective
 * but breaks limits, {@link PenaltyRepair} gets some steps to mend them, and the trial is taken back if it fails. A
 * placement that is not feasible to begin with is repaired first.
 */
final class FleetSearch {
    private static final Ruin[] RUINS = Ruin.values();
    private static final int EXCHANGE = RUINS.length;
    private static final int CLOSING = EXCHANGE + 1;

    /** Each closing that fails gives the next so much more patience. */
    private static final double PATIENCE_GROWTH = 1.1;

    private static final long STEPS_BETWEEN_READINGS = 4_000;

    /** A few times what the construction itself takes. */
    private static final long CONSTRUCTION_REPAIR_STEPS_PER_VERTEX = 400;

    /** A gain of one mean node's worth buys so many times more patience. */
    private static final double PATIENCE_PER_GAIN = 100;

    /** Scoring a placement costs about a tenth of this. */
    private static final long STEPS_PER_VERTEX_BETWEEN_REPORTS = 600;

    final SearchState state;
    final Territory territory;
    final Rng rng;

    private final Assignment assignment;
    private final Units units;
    private final Graph graph;
    private final Parameters parameters;
    private final Graph original;
    private final JobMoves moves;
    private final Exchanges exchanges;
    private final PenaltyRepair repair;
    private final NodeSelection selection;
    private final YieldShares shares;
    private double temperature;
    private double bestObjective;
    private double bestViolation;
    private double closingPatience;

    /** The kind of the trial that is being repaired, or -1. */
    private int pending = -1;

    private double objectiveBefore;
    private double threshold;
    private long stepsBefore;
    private double leastViolation;
    private long givesUpAt;
    private long stepsTaken;
    private long reportAt;
    private boolean unreported;
    private @Nullable Solution reported;
    private @Nullable Evaluation evaluation;

    FleetSearch(Graph original, Units units, NodeRows rows, Parameters parameters, Rng rng) {
        this.original = original;
        this.parameters = parameters;
        shares = new YieldShares(CLOSING + 1, parameters.get(Name.LEAST_SHARE));
        closingPatience = parameters.get(Name.CLOSING_PATIENCE);
        this.units = units;
        this.rng = rng;
        graph = units.graph;
        state = new SearchState(units, rows, parameters);
        assignment = state.assignment;
        territory = new Territory(graph);
        moves = new JobMoves(state, territory, rng);
        exchanges = new Exchanges(state);
        repair = new PenaltyRepair(state, territory, exchanges, moves, rng);
        selection = new NodeSelection(assignment, territory, rng);
    }

    /** Starts afresh from a whole placement, with all of the problem as its territory. */
    void start(NodeRows rows, int[] nodeOf) {
        state.reset(rows, nodeOf);
        territory.takeAll();
        reported = null;
        reportAt = assignment.steps + STEPS_PER_VERTEX_BETWEEN_REPORTS * graph.vertexCount;
        resume();
        keepAsBest();
        unreported = false;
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
        for (int kind = 0; kind < RUINS.length; kind++) {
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
        keepIfBest();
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
        reported = null;
        resume();
        keepAsBest();
        long steps = CONSTRUCTION_REPAIR_STEPS_PER_VERTEX * graph.vertexCount;
        WorkSlice slice = WorkSlice.ofSteps(deadline, steps);
        takeSteps();
        while (!state.isFeasible() && slice.goesOn(takeSteps())) {
            repairStep();
        }
        return bestNodes();
    }

    /** The placement before any trial that is under way, in a new array. */
    int[] presentNodes() {
        return pending >= 0 ? state.nodesAt(state.trialStart) : assignment.nodeOf.clone();
    }

    int[] bestNodes() {
        return state.nodesAt(state.best);
    }

    /** Its best placement, if that is new and either this is the last chance or scoring it is worth the time. */
    @Nullable
    Solution report(boolean lastChance) {
        if (!unreported || !(lastChance || assignment.steps >= reportAt)) {
            return null;
        }
        unreported = false;
        reportAt = assignment.steps + STEPS_PER_VERTEX_BETWEEN_REPORTS * graph.vertexCount;
        reported = score(bestNodes());
        return reported;
    }

    Solution score(int[] nodeOf) {
        if (evaluation == null) {
            evaluation = new Evaluation(original);
        }
        return evaluation
                .reset(nodeOf, assignment.rows.stateOf, original.vertices)
                .solution();
    }

    private void repairStep() {
        repair.step();
        keepIfBest();
        if (state.isFeasible()) {
            reportAt = 0;
            resume();
        }
    }

    private void dropTrial() {
        if (pending >= 0) {
            state.restore(state.trialStart);
            pending = -1;
        }
    }

    private void keepIfBest() {
        double violation = state.violation();
        if (violation < bestViolation || (violation == 0 && state.objective() < bestObjective - 1e-12)) {
            keepAsBest();
        }
    }

    private void beginTrial(int kind) {
        stepsBefore = assignment.steps;
        objectiveBefore = state.objective();
        threshold = objectiveBefore + temperature * rng.exponential();
        assignment.steps += 20;
        boolean moved = kind == CLOSING ? closeNodes() : kind == EXCHANGE ? exchange() : ruin(RUINS[kind]);
        if (!moved) {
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

    private boolean ruin(Ruin ruin) {
        moves.make(ruin, someVertex(ruin == Ruin.LANES || ruin == Ruin.NODES));
        return state.hasChanged() && isWorthKeeping();
    }

    /** A move that breaks limits is worth repairing if its gain would pay for a part of the penalty. */
    private boolean isWorthKeeping() {
        double penalty = assignment.penalty + state.sideRules.weight * state.sideRules.excess();
        double covered = parameters.get(Name.PENALTY_COVERED);
        return state.isObjectiveUnder(threshold - covered * penalty)
                && state.objective() + covered * (penalty + state.latencies.penalty) < threshold;
    }

    private boolean exchange() {
        int vertex = someVertex(true);
        int unit = rng.below(16) == 0 ? vertex : assignment.unitAt(vertex);
        int home = assignment.nodeOf[vertex];
        int target = rng.below(2) == 0 ? partnerNode(unit) : home;
        if (target == home || !territory.open.contains(target)) {
            target =
                    rng.below(8) == 0 ? territory.open.pick(rng) : territory.open.pick(graph.network.rackOf[home], rng);
        }
        if (target == home) {
            return false;
        }
        exchanges.begin(threshold - objectiveBefore, false);
        exchanges.consider(unit, target, rng.below(1 << 16));
        if (!exchanges.hasFound()) {
            return false;
        }
        exchanges.apply();
        return isWorthKeeping();
    }

    private int partnerNode(int unit) {
        Partners partners = units.partners;
        int edges = partners.firstEdge[unit + 1] - partners.firstEdge[unit];
        int ends = partners.firstEnd[unit + 1] - partners.firstEnd[unit];
        if (edges + ends == 0) {
            return assignment.nodeOfUnit(unit);
        }
        int choice = rng.below(edges + ends);
        if (choice < edges) {
            return assignment.nodeOf[partners.other[partners.firstEdge[unit] + choice]];
        }
        int end = partners.firstEnd[unit] + choice - edges;
        Bundle bundle = graph.bundles[partners.bundle[end]];
        return assignment
                .nodeOf[
                partners.sending[end] > 0
                        ? bundle.firstReceiver + rng.below(bundle.endReceiver - bundle.firstReceiver)
                        : bundle.firstSender + rng.below(bundle.endSender - bundle.firstSender)];
    }

    private boolean closeNodes() {
        if (!selection.propose()) {
            return false;
        }
        for (int at = 0; at < selection.closing.size(); at++) {
            IntArrayList held = assignment.residents[selection.closing.getInt(at)];
            for (int k = 0; k < held.size(); k++) {
                if (!territory.owns(graph.applicationOf[held.getInt(k)])) {
                    return false;
                }
            }
        }
        for (int at = 0; at < selection.opening.size(); at++) {
            territory.open.open(selection.opening.getInt(at));
            moves.offer(selection.opening.getInt(at));
        }
        for (int at = 0; at < selection.closing.size(); at++) {
            territory.open.close(selection.closing.getInt(at));
        }
        for (int at = 0; at < selection.closing.size(); at++) {
            moves.evacuate(selection.closing.getInt(at));
        }
        moves.recreate();
        return true;
    }

    /** A vertex of an own job. Operators are drawn alike, so narrow ones get their turn; so are critical vertices. */
    private int someVertex(boolean bySize) {
        int job = territory.jobs.pick(rng);
        for (int rivals = (1 << rng.below(5)) - 1; rivals > 0; rivals--) {
            int rival = territory.jobs.pick(rng);
            job = assignment.rows.weights.density[rival] > assignment.rows.weights.density[job] ? rival : job;
        }
        if (bySize && rng.below(2) == 0) {
            IntArrayList held = assignment.residents[territory.open.pick(rng)];
            int vertex = held.isEmpty() ? graph.firstVertexOf[job] : held.getInt(rng.below(held.size()));
            if (territory.owns(graph.applicationOf[vertex])) {
                return vertex;
            }
        }
        if (bySize && assignment.rows.weights.perSecond > 0) {
            return state.latencies.criticalVertex(job, rng.fraction());
        }
        int first = graph.operators.firstOfApplication[job];
        int operator = first + rng.below(graph.operators.firstOfApplication[job + 1] - first);
        return graph.operators.firstVertex[operator] + rng.below(graph.operators.parallelism(operator));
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
            keepIfBest();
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

    private void keepAsBest() {
        state.best.take();
        bestObjective = state.objective();
        bestViolation = state.violation();
        unreported = true;
    }
}
