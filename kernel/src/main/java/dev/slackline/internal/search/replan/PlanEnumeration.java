package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Shortlist;
import dev.slackline.internal.util.Deadline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Tries every plan of a problem that has few, which gives the best answer by definition. */
final class PlanEnumeration {
    private static final double MOST_PLANS = 8_000;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Graph graph;
    private final Goal goal;
    private final Deadline deadline;
    private final List<Solution> withForcedMovesOnly = new ArrayList<>();
    private final List<Solution> all = new ArrayList<>();

    PlanEnumeration(MigrationTracker tracker, Goal goal, Deadline deadline) {
        this.tracker = tracker;
        this.goal = goal;
        this.deadline = deadline;
        evaluation = tracker.evaluation;
        graph = tracker.graph;
    }

    /** In exclusive timing there are the orders too, and those are left to the annealer. */
    static boolean suits(Graph graph) {
        double plans = Math.pow(graph.nodes.count, graph.vertexCount);
        for (int node = 0; node < graph.nodes.count && plans <= MOST_PLANS; node++) {
            plans *= graph.nodes.stateCount(node);
        }
        return !graph.exclusive && plans <= MOST_PLANS && graph.nodes.count > 1;
    }

    /** Takes the tracker at a plan with forced moves alone. Absent if time runs out. */
    Optional<Solution> best(double minGain) {
        place(0);
        if (deadline.passed()) {
            return Optional.empty();
        }
        RuleStanding start = RuleStanding.ofStart(
                tracker.reset(Collections.min(withForcedMovesOnly, (a, b) -> goal.compare(a.score, b.score)))
                        .evaluation,
                minGain);
        List<Candidate> candidates = new ArrayList<>();
        boolean anyFeasible = all.stream().anyMatch(plan -> plan.score.feasible());
        for (Solution plan : all) {
            if (deadline.passed()) {
                return Optional.empty();
            }
            if (plan.score.feasible() || !anyFeasible) {
                Candidate candidate = new Candidate(plan, start.of(tracker.reset(plan).evaluation), tracker.cost());
                if (candidate.rules().compareSeverity(start) <= 0) {
                    candidates.add(candidate);
                }
            }
        }
        Shortlist<Candidate> shortlist = Candidate.shortlist(goal);
        candidates.forEach(shortlist::add);
        Goal relaxed = shortlist.goalFor(goal.named);
        Candidate baseline = Collections.min(candidates, (a, b) -> a.compareAsRepair(b, relaxed));
        LeastGain gain = new LeastGain(new Evaluation(graph).reset(baseline.solution()), relaxed, minGain);
        Changes changes = new Changes(tracker, relaxed, start, minGain, deadline);
        Candidate best = baseline;
        for (Candidate candidate : candidates) {
            if (candidate.compareTo(best, relaxed) < 0
                    && gain.isEnough(tracker.reset(candidate.solution()))
                    && changes.allEarn()) {
                best = candidate;
            }
        }
        return Optional.of(best.solution());
    }

    /** Each vertex stays where it is first, so that of equal plans the one with the present nodes and states wins. */
    private void place(int vertex) {
        if (vertex == graph.vertexCount) {
            scale(0);
            return;
        }
        place(vertex + 1);
        for (int node = 0; node < graph.nodes.count && !deadline.passed(); node++) {
            if (tracker.allows(vertex, evaluation.nodeOf(vertex), node)) {
                int mark = tracker.mark();
                tracker.move(vertex, node);
                place(vertex + 1);
                tracker.undoTo(mark);
            }
        }
    }

    private void scale(int node) {
        if (node == graph.nodes.count) {
            Solution plan = evaluation.solution();
            all.add(plan);
            if (tracker.migrationCount() == 0) {
                withForcedMovesOnly.add(plan);
            }
            return;
        }
        scale(node + 1);
        for (int state = 0; state < graph.nodes.stateCount(node) && evaluation.loads.isOn(node); state++) {
            if (state != evaluation.loads.stateOf[node]) {
                evaluation.setState(node, state);
                scale(node + 1);
                evaluation.undo();
            }
        }
    }
}
