package dev.slackline.internal.run;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.state.Shortlist;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Tolerance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of an algorithm: its inputs, the best answer so far, and what is proved about it. Belongs to the calling thread. */
public final class Run {
    public final Graph graph;
    public final Goal goal;
    public final Settings settings;
    public final Deadline deadline;

    private final Consumer<Solution> listener;
    private final Shortlist<Solution> offers;
    private final Map<Figure, Double> raisedBounds = new HashMap<>();
    private @Nullable Bounds bounds;
    private @Nullable Solution best;
    private @Nullable Solution start;
    private boolean exhausted;
    private Ending ending = Ending.DONE;

    /** Why an algorithm returned. */
    public enum Ending {
        DONE,
        TIME,
        ITERATIONS,
        CANCELLED
    }

    public Run(Graph graph, Goal goal, Settings settings, Deadline deadline, Consumer<Solution> listener) {
        this.graph = graph;
        this.goal = goal;
        this.settings = settings;
        this.deadline = deadline;
        this.listener = listener;
        offers = new Shortlist<>(goal, solution -> solution.score);
    }

    /** Tells the listener if the offer changes the {@link #best}. Returns whether it is the best, or may yet become it. */
    public boolean offer(Solution solution) {
        if (!offers.add(solution)) {
            return false;
        }
        Solution chosen = offers.best();
        if (!chosen.equals(best)) {
            best = chosen;
            listener.accept(chosen);
        }
        return true;
    }

    /** The offer that the objective chooses, with its tolerance; there must be one. */
    public Solution best() {
        return Objects.requireNonNull(best, "no placement was offered");
    }

    /** The best offer under {@link #goalFor} that rank: for 0, one with the least first figure. */
    public Solution best(int rank) {
        return offers.best(rank);
    }

    /** The goal under which to lower the figure of a rank: those before it may pass their least so far by the tolerance. */
    public Goal goalFor(int rank) {
        return offers.goalFor(rank);
    }

    /** The offers that can still matter. */
    public List<Solution> shortlist() {
        return offers.candidates();
    }

    /** Sets where a heuristic begins. Unlike an offer, that placement does not compete with the heuristic's own. */
    public void startFrom(Solution placement) {
        start = placement;
    }

    public Optional<Solution> start() {
        return Optional.ofNullable(start);
    }

    public Optional<Solution> bestIfAny() {
        return Optional.ofNullable(best);
    }

    /** The quick bounds, worked out when first asked for. */
    public Bounds bounds() {
        if (bounds == null) {
            bounds = new Bounds(graph);
        }
        return bounds;
    }

    /** No feasible placement has less of this figure. */
    public double bound(Figure figure) {
        return Math.max(bounds().of(figure), raisedBounds.getOrDefault(figure, 0.0));
    }

    /** Records a better bound that a search has proved. */
    public void raiseBound(Figure figure, double bound) {
        raisedBounds.merge(figure, bound, Math::max);
    }

    /** Takes over what another run on the same problem has proved. */
    public void learnFrom(Run other) {
        other.raisedBounds.forEach(this::raiseBound);
        exhausted |= other.exhausted && !other.best().score.feasible();
        bounds = bounds == null ? other.bounds : bounds;
    }

    /** Records that a complete search found nothing feasible that is better in the first figure than every offer. */
    public void markExhausted() {
        exhausted = true;
        if (best().score.feasible()) {
            raiseBound(goal.first(), leastFirstFigure());
        }
    }

    /** If a score is feasible: whether its first figure is within the tolerance of the optimum. If not: whether none is. */
    public boolean isProved(Score score) {
        if (score.feasible()) {
            return !Tolerance.exceeds(goal.value(score, goal.first()), goal.tolerated(bound(goal.first())));
        }
        return (exhausted && !best().score.feasible())
                || bounds().infeasibility().isPresent();
    }

    /** Whether the first figure cannot be lowered. On a problem proved infeasible, search can still lessen the violations. */
    public boolean isSettled() {
        return best().score.feasible() && !Tolerance.exceeds(leastFirstFigure(), bound(goal.first()));
    }

    private double leastFirstFigure() {
        return goal.value(best(0).score, goal.first());
    }

    /** Whether to begin another cycle after so many. If not, that is recorded as the run's ending. */
    public boolean allowsCycleAfter(long cyclesDone) {
        if (deadline.passed()) {
            ending = deadline.isCancelled() ? Ending.CANCELLED : Ending.TIME;
        } else if (cyclesDone >= settings.cycles()) {
            ending = Ending.ITERATIONS;
        }
        return ending == Ending.DONE;
    }

    /** Records the ending of an algorithm that counts no cycles, if time or a cancellation has cut it short. */
    public void noteIfCutShort() {
        allowsCycleAfter(-1);
    }

    /** Records that a search stopped because its time or its cycles were as good as spent. */
    public void endBudget() {
        if (allowsCycleAfter(0)) {
            ending = deadline.isTimed() ? Ending.TIME : Ending.ITERATIONS;
        }
    }

    public Ending ending() {
        return ending;
    }
}
