package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.run.Settings;
import dev.slackline.internal.search.colony.Colony;
import dev.slackline.internal.search.replan.Replanner;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The least widths at which some applications keep their thread limits and service levels, on a cluster that stays as it is. */
public final class LeastWidths {
    private static final int MOST_PLACEMENTS = 8;

    private final Catalogue catalogue;
    private final Widths widths;

    /** Takes the ids of the applications that may change. */
    public LeastWidths(Problem problem, Placement running, Set<String> ids) {
        catalogue = new Catalogue(problem, Objective.LATENCY, running, ids::contains);
        Settings noSearch = new Settings(1, 0, 1, null, 0, 0);
        widths =
                new Widths(catalogue, new Prober(noSearch, Deadline.never(), Colony::search, Replanner.Role.SEARCHING));
    }

    /** The problem in which each instance just fits the node that suits it best. It takes no placement. */
    public Problem narrowest() {
        return problemOf(widths.fitted(widths.floor.widths(), true).widths());
    }

    /** Widens until the placements that a function makes ask for no more. No operator gets narrower. */
    public Problem widened(Function<Problem, Placement> place) {
        int[] least = atLeast(catalogue.ranges.running, widths.floor.widths());
        for (int round = 0; round < MOST_PLACEMENTS; round++) {
            Design design = widths.fitted(least, true);
            Graph graph = design.graph();
            RunningPlacement placed = new RunningPlacement(graph, place.apply(graph.problem));
            Evaluation evaluation =
                    placed.completed(graph, placed.home, new Goal(Objective.LATENCY, graph), Deadline.never());
            int[] mended = widths.mended(
                    design.with(evaluation.solution()),
                    violation -> violation.rule() == Rule.THREAD || violation.rule().kind == Rule.Kind.SERVICE_LEVEL);
            least = atLeast(design.widths(), atLeast(mended, toLeaveOverloadedNodes(evaluation)));
            if (Arrays.equals(least, design.widths())) {
                break;
            }
        }
        return problemOf(least);
    }

    /** Instances that only the fastest nodes can run crowd those. This gives the widths at which they fit the node with most room. */
    private int[] toLeaveOverloadedNodes(Evaluation placed) {
        Graph graph = placed.graph;
        Ranges ranges = catalogue.ranges;
        ToDoubleFunction<Integer> room =
                node -> (graph.nodes.capacity[node] - placed.loads.load(node)) * graph.nodes.speed[node];
        int[] wider = new int[ranges.stages.length];
        for (int operator = 0; operator < graph.operators.count; operator++) {
            int stage = ranges.stageOf[operator];
            if (ranges.least[stage] < ranges.most[stage]
                    && graph.operators
                            .instances(operator)
                            .anyMatch(vertex -> room.applyAsDouble(placed.nodeOf(vertex)) < 0)) {
                int crowded = operator;
                double needed = Arrays.stream(graph.rules.eligibleNodes[operator])
                        .boxed()
                        .max(Comparator.comparingDouble(room))
                        .map(node -> Widths.needed(graph, crowded, node, true))
                        .filter(Double::isFinite)
                        .orElse(0.0);
                wider[stage] = Math.max(wider[stage], (int) Math.min(ranges.most[stage], needed));
            }
        }
        return wider;
    }

    private static int[] atLeast(int[] some, int[] others) {
        int[] greater = some.clone();
        Arrays.setAll(greater, stage -> Math.max(some[stage], others[stage]));
        return greater;
    }

    /** A stage whose ranges have no width in common stays as it runs. */
    private Problem problemOf(int[] chosen) {
        Ranges ranges = catalogue.ranges;
        return DerivedProblems.withParallelism(catalogue.given, operator -> {
            int stage = ranges.stageOf[operator];
            return ranges.least[stage] > ranges.most[stage] ? ranges.running[stage] : chosen[stage];
        });
    }
}
