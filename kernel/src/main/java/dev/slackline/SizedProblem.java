package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.search.size.DerivedProblems;
import dev.slackline.internal.search.size.Prober;
import dev.slackline.internal.search.size.Running;
import dev.slackline.internal.search.size.SizeSearch;
import dev.slackline.model.Application;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntBiFunction;

/** The answer of {@link Slackline#size}: a problem with the chosen parallelism and nodes, and its placement. Immutable and thread-safe. */
public final class SizedProblem {
    private final SizeSearch.Answer answer;
    private final Result result;
    private final List<SizedOperator> operators = new ArrayList<>();
    private final List<LossResult> losses;

    SizedProblem(Problem problem, Sizing sizing, Options options) {
        Prober prober = options.startProber();
        List<String> ids = problem.applications().stream().map(Application::id).toList();
        for (String id : sizing.applications()) {
            if (!ids.contains(id)) {
                throw InvalidInputException.unknown("sizing", "application", id, ids);
            }
        }
        Optional<Placement> running = sizing.running();
        Map<List<String>, Integer> counts = new HashMap<>();
        running.ifPresent(placement -> placement
                .assignments()
                .keySet()
                .forEach(each ->
                        counts.merge(List.of(each.application(), each.operator()), each.index() + 1, Math::max)));
        ToIntBiFunction<Application, Operator> before = (application, operator) ->
                counts.getOrDefault(List.of(application.id(), operator.id()), operator.parallelism());
        Budget budget = sizing.budget();
        answer = new SizeSearch(
                        DerivedProblems.asRunning(problem.withRatesTimes(sizing.load()), before),
                        options.objective(),
                        sizing.survives().internal(),
                        sizing.applications(),
                        running.map(placement ->
                                        new Running(placement, budget.limits(), budget.minGain(), budget.headroom()))
                                .orElse(null),
                        prober,
                        (graph, best) -> options.report(graph, best, prober.deadline))
                .search();

        Graph graph = answer.graph();
        Evaluation plan = new Evaluation(graph).reset(answer.solution());
        List<Move> moves = running.filter(unused -> answer.obstacles().isEmpty())
                .map(placement -> Moves.between(
                        placement, new RunningPlacement(graph, placement), plan, options.objective(), prober.deadline))
                .orElse(null);
        result = options.resultOf(plan, moves, answer.proved(), prober.deadline);
        losses =
                answer.losses().stream().map(loss -> new LossResult(plan, loss)).toList();
        for (Application application : problem.applications()) {
            for (Operator operator : application.operators()) {
                int number = graph.operators.find(application.id(), operator.id());
                double fill = graph.operators
                        .instances(number)
                        .mapToDouble(vertex -> graph.fill(vertex, plan.loads.service[vertex]))
                        .max()
                        .orElseThrow();
                operators.add(new SizedOperator(
                        application.id(),
                        operator.id(),
                        before.applyAsInt(application, operator),
                        graph.operators.parallelism(number),
                        fill));
            }
        }
    }

    /** Whether an answer was found. If not, {@link #advice()} says what to widen. */
    public boolean found() {
        return answer.obstacles().isEmpty();
    }

    /** With an answer, whether it reaches the {@link #bound()}. Without, whether none exists; else a longer search may find one. */
    public boolean proved() {
        return answer.proved();
    }

    /** Why the search ended: {@link Stop#DONE} only if its outcome is {@link #proved()}. */
    public Stop stop() {
        return result.stop();
    }

    /** Every operator, in the order of the problem. Without an answer, as in the least bad attempt. */
    public List<SizedOperator> operators() {
        return List.copyOf(operators);
    }

    /** Each loss that the answer bears: one for each chosen node, or for each rack of those. */
    public List<LossResult> losses() {
        return losses;
    }

    /**
     * An ordinary problem with the scaled rates, the chosen parallelism and only the chosen nodes, each {@code alwaysOn}. Without
     * an answer it is the least bad attempt, on the whole catalogue.
     */
    public Problem problem() {
        return answer.graph().problem;
    }

    /** The placement of {@link #problem()}. Its bound and its proof speak of that problem alone. From a running placement, it has the moves. */
    public Result result() {
        return result;
    }

    /** No parallelism and no set of nodes has less of the objective's first figure; 0 unless that is cost, power or nodesUsed. */
    public double bound() {
        return found() ? Math.min(answer.bound(), result.value(result.boundedFigure())) : answer.bound();
    }

    /** Why there is no answer: a line that says whether that is proved, and then one for each obstacle, with what to add. */
    public Optional<String> advice() {
        String verdict = proved()
                ? "No plan exists:"
                : "No plan was found before the search ended, which does not prove that none exists. A longer one may do; if not:";
        return found() ? Optional.empty() : Optional.of(verdict + "\n- " + String.join("\n- ", answer.obstacles()));
    }

    /**
     * A feasible placement for when a node is lost, or with {@link Sizing.Loss#RACK} its whole rack.
     *
     * @throws InvalidInputException if that is none of the chosen nodes, or no loss was provided for
     */
    public Placement afterLossOf(String node) {
        return losses.stream()
                .filter(loss -> loss.nodes().contains(node))
                .findFirst()
                .orElseThrow(() -> InvalidInputException.unknown(
                        "sizing",
                        "placement for the loss of node",
                        node,
                        losses.stream().flatMap(loss -> loss.nodes().stream()).toList()))
                .placement();
    }
}
