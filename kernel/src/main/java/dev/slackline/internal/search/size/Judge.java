package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Objective;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a design is a plan: places it, and again after each loss, each time from the last such placement. */
final class Judge {
    private final Catalogue catalogue;
    private final Objective objective;
    private final Goal goal;
    private final Loss loss;
    private final @Nullable Running running;

    /** The applications that may be rescaled, or none for all. */
    private final Set<String> only;

    private final Prober prober;

    /**
     * What was found of a design.
     *
     * @param afterLoss by the catalogue's number of the lost node or rack, for those of {@link Loss#cases}
     * @param last the last placement tried, which is infeasible unless the design is a plan
     * @param when names the loss of that placement, if any
     */
    record Verdict(Design design, Map<Integer, Design> afterLoss, Design last, Optional<String> when) {
        boolean isPlan() {
            return last.feasible();
        }

        Verdict with(Solution feasible) {
            return new Verdict(design.with(feasible), afterLoss, last, when);
        }
    }

    Judge(
            Catalogue catalogue,
            Objective objective,
            Loss loss,
            @Nullable Running running,
            Set<String> only,
            Prober prober) {
        this.only = only;
        this.catalogue = catalogue;
        this.objective = objective;
        this.loss = loss;
        this.running = running;
        this.prober = prober;
        goal = new Goal(objective, catalogue.given);
    }

    Verdict judge(Design unplaced, @Nullable Verdict earlier, long cycles) {
        Design design = running == null
                ? fit(unplaced, earlier == null ? null : earlier.design, cycles)
                : unplaced.with(replaced(unplaced.graph(), running, cycles));
        return withLosses(design, earlier, cycles);
    }

    /** Where some applications are named, it first tries to move nothing else. */
    private Solution replaced(Graph graph, Running before, long cycles) {
        RunningPlacement all = new RunningPlacement(graph, before.placement());
        if (!only.isEmpty() && before.budget().equals(MigrationBudget.UNLIMITED)) {
            int[] others = all.nodeOf.clone();
            Arrays.setAll(
                    others,
                    vertex -> only.contains(graph.applicationId(graph.applicationOf[vertex]))
                            ? Loads.NOWHERE
                            : others[vertex]);
            Solution found =
                    prober.repair(graph, objective, new RunningPlacement(graph, others), MigrationBudget.NONE, 0);
            if (found.score.feasible()) {
                return all.withoutNeedlessMoves(graph, found, prober.deadline);
            }
        }
        return prober.repair(graph, objective, all, before.budget(), cycles);
    }

    /** The same plan on the nodes that its placements use. */
    Verdict trimmed(Design whole, Verdict plan) {
        BitSet used = (BitSet) catalogue.alwaysOn.clone();
        plan.design.used().forEach(used::set);
        plan.afterLoss.values().forEach(after -> after.used().forEach(used::set));
        for (int[] kind : loss == Loss.NODE ? loss.kinds(plan.design.graph()) : List.<int[]>of()) {
            // The loss of the first node of a kind stands for that of the others, whose work it then takes.
            int[] nodes =
                    Arrays.stream(kind).map(node -> plan.design.nodes()[node]).toArray();
            used.set(nodes[0], Arrays.stream(nodes).anyMatch(used::get));
        }
        if (used.equals(plan.design.chosen()) && !plan.design.graph().equals(whole.graph())) {
            return plan;
        }
        Design part = catalogue.part(whole, used, true);
        Verdict fewer = withLosses(fit(part, plan.design, 0), plan, 0);
        return fewer.isPlan()
                ? fewer
                : withLosses(fit(catalogue.part(whole, plan.design.chosen(), true), plan.design, 0), plan, 0);
    }

    /**
     * A feasible placement of the sized problem for every loss: a re-placement of the plan, or where the time or the repair
     * fails, the one that proved the plan.
     */
    List<SizeSearch.AfterLoss> losses(Design sized, Verdict plan) {
        Graph graph = sized.graph();
        Design proved = plan.design;
        List<SizeSearch.AfterLoss> all = new ArrayList<>();
        for (int[] kind : loss.kinds(proved.graph())) {
            int[] nodes = Arrays.stream(kind)
                    .map(node -> Arrays.binarySearch(sized.nodes(), proved.nodes()[node]))
                    .filter(node -> node >= 0)
                    .toArray();
            Solution proof = null;
            for (int k = 0; k < (loss == Loss.RACK ? Math.min(1, nodes.length) : nodes.length); k++) {
                int[] lost = loss == Loss.RACK ? nodes : new int[] {nodes[k]};
                Solution after = null;
                if (!prober.isSpent()) {
                    Graph without = sized.without(lost).graph();
                    RunningPlacement before = new RunningPlacement(without, sized.solution().nodeOf);
                    after = prober.repair(without, objective, before, MigrationBudget.UNLIMITED, 1);
                }
                if (after == null || !after.score.feasible()) {
                    Design known = plan.afterLoss.getOrDefault(key(proved, kind[0]), proved);
                    proof = proof == null ? sized.startFrom(known, goal, Deadline.never()) : proof;
                    after = proof.withTwinsExchanged(nodes[0], nodes[k]);
                }
                all.add(new SizeSearch.AfterLoss(loss.id(graph, lost[0]), IntArrayList.wrap(lost), after));
            }
        }
        return all;
    }

    private Verdict withLosses(Design design, @Nullable Verdict earlier, long cycles) {
        Map<Integer, Design> afterLoss = new HashMap<>();
        for (int[] lost : design.feasible() ? loss.cases(design.graph()) : List.<int[]>of()) {
            int key = key(design, lost[0]);
            Design after = design;
            if (Arrays.stream(design.solution().nodeOf).anyMatch(node -> Arrays.binarySearch(lost, node) >= 0)) {
                after = fit(
                        design.without(lost),
                        earlier == null ? design : earlier.afterLoss.getOrDefault(key, design),
                        cycles);
            }
            afterLoss.put(key, after);
            if (!after.feasible()) {
                return new Verdict(design, afterLoss, after, Optional.of(loss.describe(design.graph(), lost[0])));
            }
        }
        return new Verdict(design, afterLoss, design, Optional.empty());
    }

    private int key(Design design, int node) {
        return loss == Loss.RACK ? catalogue.given.network.rackOf[design.nodes()[node]] : design.nodes()[node];
    }

    private Design fit(Design design, @Nullable Design earlier, long cycles) {
        Solution start = earlier == null ? null : design.startFrom(earlier, goal, prober.deadline);
        if (start != null && start.score.feasible()) {
            return design.with(start);
        }
        return design.with(packed(design)
                .orElseGet(() -> prober.probe(design.graph(), objective, start, cycles, true)
                        .best()));
    }

    /** A feasible placement by patterns, which fill small nodes far better than a search does. It knows no latency or traffic. */
    private Optional<Solution> packed(Design design) {
        Graph graph = design.graph();
        return !CuttingStock.suits(graph) || graph.exclusive
                ? Optional.empty()
                : new CuttingStock(graph, catalogue.kindsIn(design))
                        .pack(prober.rng)
                        .map(nodeOf -> new Evaluation(graph).reset(nodeOf).solution())
                        .filter(solution -> solution.score.feasible());
    }
}
