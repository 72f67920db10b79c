package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.state.Shortlist;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the widths and the nodes. For given widths, a placement on the whole catalogue gives a first plan, and a {@link Cover}
 * proposes cheaper nodes for all losses at once. The {@link Judge} places each proposal, and the violations of one that fails
 * choose the next widths. Each round searches longer.
 */
public final class SizeSearch {
    /** Shares of the time at which the phases end, without and with a loss: the search, the undoing of rescales, the placement. */
    private static final double[] PHASES = {0.65, 0.75, 0.98};

    private static final double[] PHASES_WITH_LOSS = {0.65, 0.72, 0.78};

    /** In a round: the sets of nodes tried for the best widths, and the variations of those. */
    private static final int SETS = 8;

    private static final int VARIATIONS = 24;
    private static final int MOST_MENDS = 12;
    private static final int MOST_CYCLES = 32;

    /** A plan's gap is its rent over that of the cheapest cover, less 1. */
    private static final double WIDE_GAP = 0.1;

    private static final double MARGIN_PER_GAP = 0.15;

    private final Catalogue catalogue;
    private final Objective objective;
    private final Goal goal;
    private final Loss loss;
    private final @Nullable Running running;
    private final Set<String> only;
    private final boolean othersStay;
    private final Prober prober;
    private final Widths widths;
    private final Judge judge;
    private final BiConsumer<Graph, Solution> listener;
    private final Shortlist<Judge.Verdict> plans;
    private final Comparator<int[]> disruption;
    private final double[] phases;
    private final Rents rents;

    /** The nodes that no proposal leaves out. */
    private final BitSet required;

    private Judge.@Nullable Verdict best;
    private Judge.@Nullable Verdict closest;
    private double lastMargin;

    /** The placement of the sized problem when some of its nodes are lost. */
    public record AfterLoss(String id, IntList nodes, Solution solution) {}

    /**
     * The outcome. Without a plan there are obstacles, and the placement is the least bad one found on the whole catalogue.
     *
     * @param bound no plan has less of the first figure
     * @param proved the plan reaches the bound, or no plan exists
     */
    public record Answer(
            Graph graph,
            Solution solution,
            List<AfterLoss> losses,
            double bound,
            boolean proved,
            List<String> obstacles) {}

    /** Takes the ids of the only applications that may be rescaled, or none for all. */
    public SizeSearch(
            Problem problem,
            Objective objective,
            Loss loss,
            Set<String> only,
            @Nullable Running running,
            Prober prober,
            BiConsumer<Graph, Solution> listener) {
        this.objective = objective;
        this.loss = loss;
        this.running = running;
        this.prober = prober;
        this.listener = listener;
        this.only = only;
        othersStay = !only.isEmpty();
        catalogue = new Catalogue(
                problem,
                objective,
                running == null ? Placement.builder().build() : running.placement(),
                id -> only.isEmpty() || only.contains(id));
        Graph given = catalogue.given;
        goal = new Goal(objective, given);
        widths = new Widths(catalogue, prober);
        judge = new Judge(catalogue, objective, loss, running, only, prober);
        disruption = catalogue.ranges.byDisruption();
        plans = new Shortlist<>(
                goal,
                this::score,
                Comparator.comparing(Judge.Verdict::isPlan),
                Comparator.comparing(plan -> plan.design().widths(), disruption));
        phases = loss == Loss.NOTHING ? PHASES : PHASES_WITH_LOSS;
        rents = new Rents(catalogue, goal.first(), loss);
        required = (BitSet) catalogue.alwaysOn.clone();
        if (running != null) {
            // The moves off a node that is left out would be forced, and so escape the budget.
            boolean limited = !running.budget().equals(MigrationBudget.UNLIMITED);
            Set<String> kept = new HashSet<>();
            running.placement().assignments().forEach((instance, node) -> {
                if (limited || (othersStay && !only.contains(instance.application()))) {
                    kept.add(node);
                }
            });
            required.or(catalogue.nodes(node -> kept.contains(given.nodes.id(node))));
        }
    }

    public Answer search() {
        double bound = rents.bound(widths.floor.graph());
        Obstacles obstacles = new Obstacles(catalogue, widths, loss);
        // Room to spare buys latency and throughput, and is a way out where the narrowest widths all fail.
        List<int[]> proposals =
                goal.first().kind == Figure.Kind.SUM ? widths.proposals(1) : widths.proposals(1, 2, 4, 10);
        prober.endPhaseAt(phases[2]);
        if (obstacles.proved(false).isEmpty()) {
            propose(proposals.get(0));
        }
        // The proofs after a loss compile a graph each, which a first plan spares.
        List<String> proofs = best == null ? obstacles.proved(true) : List.of();
        if (!proofs.isEmpty()) {
            Design floor = widths.floor;
            return answer(
                    floor.with(prober.probe(floor.graph(), objective, null, 0, true)
                            .best()),
                    List.of(),
                    bound,
                    true,
                    proofs);
        }
        explore(proposals, bound);
        if (best == null) {
            Judge.Verdict failure = Objects.requireNonNull(closest);
            return answer(failure.last(), List.of(), bound, false, obstacles.of(failure));
        }
        prober.endPhaseAt(phases[1]);
        undoRescales(catalogue
                .ranges
                .changed(best().design().widths())
                .filter(k -> catalogue.ranges.running[k] >= widths.floor.widths()[k]
                        && catalogue.ranges.running[k] <= catalogue.ranges.most[k])
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -catalogue.ranges.state[k]))
                .toList());
        prober.endPhaseAt(phases[2]);
        Design whole = catalogue.whole(best().design().widths());
        polish(whole);
        prober.endPhaseAt(1);
        Design sized = catalogue.part(whole, best().design().chosen(), false);
        sized = sized.with(sized.startFrom(best().design(), goal, Deadline.never()));
        return answer(sized, judge.losses(sized, best()), bound, reaches(bound), List.of());
    }

    private void propose(int[] proposal) {
        Design whole = widths.fitted(proposal, true);
        rent(startsWithCover(whole) ? whole : open(whole, MOST_MENDS, 0), required, SETS, 0);
    }

    /** Where patterns see every rule, the cheapest cover is nearly always a plan. That spares placing on the whole catalogue. */
    private boolean startsWithCover(Design whole) {
        if (best != null || running != null || rents.areAllZero() || !CuttingStock.seesAllRules(whole.graph())) {
            return false;
        }
        Cover cover = cover(whole, required);
        cover.cheapest(0, Double.POSITIVE_INFINITY)
                .ifPresent(counts -> attempt(whole, cover.nodes(counts), null, 0, 0));
        return best != null;
    }

    private void explore(List<int[]> proposals, double bound) {
        List<int[]> all = widths.allIfFew();
        for (int k = 1; k < proposals.size() && !prober.isSpent(); k++) {
            propose(proposals.get(k));
        }
        Rng rng = prober.rng;
        for (long round = 0, cycles = 1;
                !prober.isSpent() && prober.settings.cycles() > 0;
                round++, cycles = Math.min(MOST_CYCLES, 2 * cycles)) {
            for (int k = 0; round == 0 && k < all.size() && !prober.isSpent(); k++) {
                visit(all.get(k), required, 2 * SETS, 1);
            }
            rent(open(catalogue.whole(present()), best == null ? MOST_MENDS : 1, cycles), required, SETS, cycles);
            for (int k = 0;
                    k < Math.min(VARIATIONS, 4.0 * (double) prober.settings.cycles())
                            && !prober.isSpent()
                            && !reaches(bound);
                    k++) {
                int[] other = proposals.get(rng.below(proposals.size()));
                int[] varied = k % 4 == 0 ? present() : widths.varied(k % 4 == 1 ? other : present(), other);
                visit(varied, k % 2 == 0 ? mostOfBest() : required, 2, cycles / 8);
            }
            if (reaches(bound)
                    || (!prober.deadline.isTimed()
                            && Math.scalb(2.0, (int) round) > (double) prober.settings.cycles())) {
                return;
            }
        }
    }

    private void visit(int[] tried, BitSet kept, int sets, long cycles) {
        Design whole = catalogue.whole(tried);
        // Where the rent is not all that counts, a cover cannot tell whether the widths are better.
        if (best == null || rents.areAllZero() || (loss == Loss.NOTHING && !isAllRent(best))) {
            Bounds bounds = new Bounds(whole.graph());
            if (bounds.infeasibility().isEmpty()
                    && (best == null || !Tolerance.exceeds(bounds.of(goal.first()), goal.tolerated(value(best))))) {
                open(whole, 1, cycles);
            }
        }
        rent(whole, kept, sets, cycles);
    }

    /** Places on the whole catalogue, and changes the widths while that fails. Returns the last widths. */
    private Design open(Design whole, int mends, long cycles) {
        Judge.Verdict verdict = judge.judge(whole, cycles > 0 && loss == Loss.NOTHING ? best : null, cycles);
        if (verdict.isPlan()) {
            accept(whole, verdict, cycles);
            return whole;
        }
        if (closest == null
                || goal.compareRules(
                                verdict.last().solution().score, closest.last().solution().score)
                        < 0) {
            closest = verdict;
        }
        int[] next = mends == 0 || prober.isSpent() ? whole.widths() : widths.mended(verdict.last());
        return Arrays.equals(next, whole.widths()) ? whole : open(catalogue.whole(next), mends - 1, cycles);
    }

    /** Tries sets of nodes that would beat the best plan, and bisects on the margin that a packing needs. */
    private void rent(Design whole, BitSet kept, int sets, long cycles) {
        if (best == null || rents.areAllZero() || prober.isSpent()) {
            return;
        }
        Cover cover = cover(whole, kept);
        double low = 0;
        double high = Double.POSITIVE_INFINITY;
        Optional<double[]> withoutMargin = cover.cheapest(0, ceiling(whole));
        double margin = withoutMargin
                .map(counts -> sets < SETS ? lastMargin : firstMargin(cover.nodes(counts)))
                .orElse(0.0);
        for (int left = sets; left > 0 && !prober.isSpent(); ) {
            Optional<double[]> counts =
                    margin == 0 && left == sets ? withoutMargin : cover.cheapest(margin, ceiling(whole));

            if (counts.isEmpty() && margin == 0) {
                return;
            }
            if (counts.isEmpty() || attempt(whole, cover.nodes(counts.get()), best(), 2, cycles)) {
                high = margin;
                lastMargin = counts.isEmpty() ? lastMargin : margin;
            } else {
                low = margin;
            }
            counts.ifPresent(cover::exclude);
            left -= counts.isEmpty() ? 0 : 1;
            margin = Double.isInfinite(high) ? 2 * margin + 0.02 : high - low > 0.01 ? (low + high) / 2 : 0;
            low = Math.min(low, margin);
        }
    }

    /** A set that fails takes longest and gains nothing, so a plan that is far above the cheapest cover first comes down part of the way. */
    private double firstMargin(BitSet cheapest) {
        double gap = rents.of(best().design().chosen()) / rents.of(cheapest) - 1;
        return gap > WIDE_GAP && Double.isFinite(gap) ? MARGIN_PER_GAP * gap : 0;
    }

    private Cover cover(Design whole, BitSet kept) {
        return rents.cover(whole, kept, best == null ? null : best.design());
    }

    /** Whether some nodes bear a plan that may be taken, with these widths or with those that a few failures ask for. */
    private boolean attempt(Design whole, BitSet nodes, Judge.@Nullable Verdict earlier, int mends, long cycles) {
        nodes.or(catalogue.alwaysOn);
        Judge.Verdict verdict = judge.judge(catalogue.part(whole, nodes, true), earlier, cycles);
        if (verdict.isPlan()) {
            accept(whole, verdict, cycles);
            return !movesMore(verdict);
        }
        int[] next = mends == 0 || prober.isSpent() ? whole.widths() : widths.mended(verdict.last());
        return !Arrays.equals(next, whole.widths())
                && attempt(catalogue.whole(next), nodes, verdict, mends - 1, cycles);
    }

    private void accept(Design whole, Judge.Verdict verdict, long cycles) {
        Design design = verdict.design();
        // On the whole catalogue the placement chooses the nodes itself, which it can only without a loss.
        boolean choosesNodes =
                loss == Loss.NOTHING && cycles > 0 && design.graph().equals(whole.graph());
        boolean improves = running == null && (choosesNodes || !isAllRent(verdict));
        offer(
                whole,
                improves
                        ? verdict.with(
                                prober.probe(design.graph(), objective, design.solution(), Math.max(1, cycles), false)
                                        .best())
                        : verdict);
    }

    private void offer(Design whole, Judge.Verdict verdict) {
        Judge.Verdict plan = judge.trimmed(whole, verdict);
        boolean gainsTooLittle = running != null
                && best != null
                && disruption.compare(whole.widths(), best.design().widths()) > 0
                && value(plan) > value(best) * (1 - running.minGain());

        if (plan.isPlan()
                && !movesMore(plan)
                && !gainsTooLittle
                && plans.add(plan)
                && !plans.best().equals(best)) {
            if (best == null) {
                prober.endPhaseAt(Math.max(phases[0], (prober.shareSpent() + phases[1]) / 2));
            }
            best = plans.best();
            listener.accept(best.design().graph(), best.design().solution());
        }
    }

    private boolean movesMore(Judge.Verdict plan) {
        return othersStay && best != null && moves(plan.design()) > moves(best.design());
    }

    /** How many running instances of the applications that keep their widths change their node. */
    private long moves(Design design) {
        Graph graph = design.graph();
        return running == null
                ? 0
                : running.placement().assignments().entrySet().stream()
                        .filter(each -> !only.contains(each.getKey().application()) && graph.find(each.getKey()) >= 0)
                        .filter(each -> design.solution().nodeOf[graph.find(each.getKey())]
                                != graph.nodes.find(each.getValue()))
                        .count();
    }

    /** Gives stages their running widths back, as many at once as the nodes bear. */
    private void undoRescales(List<Integer> stages) {
        if (stages.isEmpty() || prober.isSpent()) {
            return;
        }
        int[] tried = present().clone();
        stages.forEach(stage -> tried[stage] = catalogue.ranges.running[stage]);
        attempt(catalogue.whole(tried), (BitSet) best().design().chosen().clone(), best(), 0, 0);
        if (!Arrays.equals(tried, present()) && stages.size() > 1) {
            undoRescales(stages.subList(0, stages.size() / 2));
            undoRescales(stages.subList(stages.size() / 2, stages.size()));
        }
    }

    private void polish(Design whole) {
        if (prober.isSpent() || (running != null && othersStay)) {
            return;
        }
        Design design = loss == Loss.NOTHING ? whole : best().design();
        Solution placed = running != null
                ? prober.replan(design.graph(), objective, running)
                : prober.place(design.graph(), objective, design.startFrom(best().design(), goal, prober.deadline));
        Design polished = design.with(placed);
        if (polished.feasible()) {
            offer(whole, new Judge.Verdict(polished, best().afterLoss(), polished, Optional.empty()));
        }
    }

    /** What is required, and the best plan's nodes but for a few. */
    private BitSet mostOfBest() {
        int[] chosen =
                best == null ? new int[0] : best.design().chosen().stream().toArray();
        BitSet kept = new BitSet();
        Arrays.stream(chosen).forEach(kept::set);
        for (int left = 1 + prober.rng.below(3); left > 0 && chosen.length > 0; left--) {
            kept.clear(chosen[prober.rng.below(chosen.length)]);
        }
        kept.or(required);
        return kept;
    }

    /** A cover must cost less than this. A tie is worth a try if it rescales less. */
    private double ceiling(Design whole) {
        double tie = disruption.compare(whole.widths(), present()) < 0 ? 0.5 : -0.5;
        return value(best()) + rents.perNode * (best().design().chosen().cardinality() + tie);
    }

    private boolean isAllRent(Judge.Verdict plan) {
        return !Tolerance.exceeds(value(plan), rents.of(plan.design().chosen()));
    }

    private boolean reaches(double bound) {
        return best != null && !Tolerance.exceeds(value(best), goal.tolerated(bound));
    }

    /** Spare nodes count as used. */
    private Score score(Judge.Verdict plan) {
        Score score = new Score();
        score.copyFrom(plan.design().solution().score);
        score.sums[Figure.NODES_USED.index] = plan.design().chosen().cardinality();
        return score;
    }

    private double value(Judge.Verdict plan) {
        return goal.value(score(plan), goal.first());
    }

    private int[] present() {
        return Objects.requireNonNull(best != null ? best : closest).design().widths();
    }

    private Judge.Verdict best() {
        return Objects.requireNonNull(best);
    }

    /** Compiles the problem as it is written, in which a node with a background load is on. */
    private Answer answer(Design design, List<AfterLoss> losses, double bound, boolean proved, List<String> obstacles) {
        Graph graph = Terms.compile(design.graph().problem, objective, design.graph().running);
        Solution solution = new Evaluation(graph).reset(design.solution()).solution();
        return goal.stated == goal.first()
                ? new Answer(graph, solution, losses, bound, proved, obstacles)
                : new Answer(graph, solution, losses, 0, proved || obstacles.isEmpty(), obstacles);
    }
}
