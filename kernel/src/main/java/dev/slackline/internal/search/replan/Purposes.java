package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells what each move of a plan is for. */
public final class Purposes {
    private final Evaluation plan;
    private final Graph graph;
    private final Goal goal;
    private final int[] home;
    private final Score score;
    private final Score undone = new Score();

    /** With the forced moves alone. */
    private final Score before;

    /** The violations before that the plan clears or lessens, gravest first. */
    private final List<ViolationRecord> relieved;

    /** Takes a plan that has moves which are not forced. */
    public Purposes(Evaluation plan, RunningPlacement running, Goal goal) {
        this.plan = plan;
        this.goal = goal;
        graph = plan.graph;
        home = running.home;
        Solution solution = plan.solution();
        score = solution.score;
        int[] forcedOnly = Arrays.stream(graph.vertices)
                .map(vertex -> home[vertex] == Loads.NOWHERE ? solution.nodeOf[vertex] : home[vertex])
                .toArray();
        Evaluation start = new Evaluation(graph).reset(forcedOnly, running.stateOf, solution.order);
        before = start.score(new Score());
        Map<List<Object>, Double> left = new HashMap<>();
        Terms.violations(plan).forEach(violation -> left.merge(violation.subject(), violation.ratio(), Math::max));
        relieved = Terms.violations(start).stream()
                .filter(violation -> Tolerance.exceeds(violation.ratio(), left.getOrDefault(violation.subject(), 1.0)))
                .toList();
    }

    /**
     * The name of a rule or a figure, for a vertex that has left its home. It is the first of: a relieved violation that the
     * vertex had a part in; the gravest relieved rule, if that needs the move; the mean latency, if the move serves only that; a named figure that the whole plan lowers; any
     * relieved rule; any other figure that the plan lowers. It is absent if the plan improves nothing.
     */
    public Optional<String> of(int vertex, Deadline deadline) {
        for (ViolationRecord violation : relieved) {
            if (hasPartIn(violation, vertex)) {
                return Optional.of(violation.rule().label);
            }
        }
        if (!relieved.isEmpty()
                && !deadline.passed()
                && plan.priceMove(vertex, home[vertex], undone)
                                .excess[relieved.get(0).rule().rank]
                        > score.excess[relieved.get(0).rule().rank]) {
            return gravestRelieved();
        }
        boolean forTheMean = !deadline.passed() && Changes.servesOnlyTheMean(plan, score, vertex, home[vertex], goal);
        return firstLowered(forTheMean ? List.of(Figure.MEAN_LATENCY) : List.of())
                .or(() -> firstLowered(goal.figures.subList(0, goal.named)))
                .or(this::gravestRelieved)
                .or(() -> firstLowered(goal.figures));
    }

    private Optional<String> gravestRelieved() {
        return relieved.stream().findFirst().map(violation -> violation.rule().label);
    }

    private Optional<String> firstLowered(List<Figure> figures) {
        return figures.stream()
                .filter(figure -> Tolerance.exceeds(goal.value(before, figure), goal.value(score, figure)))
                .findFirst()
                .map(figure -> figure.label);
    }

    private boolean hasPartIn(ViolationRecord violation, int vertex) {
        int operator = graph.operatorOf[vertex];
        if (violation.rule() == Rule.THREAD) {
            return violation.operator() == operator
                    && graph.threadOverflow(vertex, graph.service(vertex, home[vertex])) > 0;
        }
        boolean demands = violation.resource().isEmpty()
                || Arrays.stream(graph.dimensions.demanded[operator])
                        .anyMatch(row -> row.name.equals(violation.resource().get()));
        boolean named = violation.application() != ViolationRecord.NONE || violation.node() != ViolationRecord.NONE;
        return named
                && demands
                && (violation.application() == ViolationRecord.NONE
                        || violation.application() == graph.applicationOf[vertex])
                && (violation.node() == ViolationRecord.NONE || violation.node() == home[vertex]);
    }
}
