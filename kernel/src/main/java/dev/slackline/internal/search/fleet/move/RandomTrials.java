package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.problem.Parameters;
import dev.slackline.internal.search.fleet.problem.Parameters.Name;
import dev.slackline.internal.search.fleet.problem.Partners;
import dev.slackline.internal.search.fleet.problem.Ruin;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.state.Assignment;
import dev.slackline.internal.search.fleet.state.SearchState;
import dev.slackline.internal.search.fleet.state.Territory;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Draws the move with which a trial begins, and makes it without committing. */
public final class RandomTrials {
    /** The kinds of move are the {@link Ruin}s by their ordinals, and then these two. */
    public static final int EXCHANGE = Ruin.values().length;

    public static final int CLOSING = EXCHANGE + 1;

    private static final Ruin[] RUINS = Ruin.values();

    /** The share of the moves whose job is drawn by its regret, and not by its cost density. */
    private static final double BY_REGRET = 0.7;

    /** The chance that a move which makes way for a job ends at once if the job gains nothing by it. */
    private static final double ABANDONED = 0.9;

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final Graph graph;
    private final Parameters parameters;
    private final Territory territory;
    private final JobMoves moves;
    private final Exchanges exchanges;
    private final NodeSelection selection;
    private final Rng rng;

    private final JobRegrets regrets;

    private double threshold;

    public RandomTrials(SearchState state, Territory territory, JobMoves moves, Exchanges exchanges, Rng rng) {
        this.state = state;
        this.territory = territory;
        this.moves = moves;
        this.exchanges = exchanges;
        this.rng = rng;
        assignment = state.assignment;
        units = state.units;
        graph = units.graph;
        parameters = state.parameters;
        regrets = new JobRegrets(state);
        selection = new NodeSelection(assignment, territory, rng);
    }

    /** Returns whether the move may end, once repaired, with an objective under a limit. If not, the caller rolls it back. */
    public boolean make(int kind, double limit) {
        threshold = limit;
        regrets.followWeights();
        return kind == CLOSING ? closeNodes() : kind == EXCHANGE ? exchange() : ruin(RUINS[kind]);
    }

    private boolean ruin(Ruin ruin) {
        int vertex = someVertex(ruin == Ruin.LANES || ruin == Ruin.NODES);
        int job = graph.applicationOf[vertex];
        double before = state.objectiveOf(job);
        if (moves.ruin(ruin, vertex) == job && regrets.areKnown()) {
            moves.insertNextJob();
            if (!regrets.noteGain(job, before)
                    && ruin.makesWay()
                    && moves.hasJobsLeft()
                    && rng.fraction() < ABANDONED) {
                moves.forget();
                return false;
            }
        }
        moves.recreate();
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
        exchanges.begin(threshold - state.objective(), false);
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

    private double promise(int job, boolean byRegret) {
        return byRegret ? regrets.perSize(job) : assignment.rows.weights.density[job];
    }

    /** A vertex of an own job. Operators are drawn alike, so narrow ones get their turn; so are critical vertices. */
    private int someVertex(boolean bySize) {
        int job = territory.jobs.pick(rng);
        boolean byRegret = regrets.areKnown() && rng.fraction() < BY_REGRET;
        for (int rivals = (1 << rng.below(5)) - 1; rivals > 0; rivals--) {
            int rival = territory.jobs.pick(rng);
            job = promise(rival, byRegret) > promise(job, byRegret) ? rival : job;
        }
        if (bySize && !byRegret && rng.below(2) == 0) {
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
}
