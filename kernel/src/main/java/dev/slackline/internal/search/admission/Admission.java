package dev.slackline.internal.search.admission;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.admission.Trial.Breach;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the applications that run.
 *
 * <p>The tiers join in turn, each with the applications that its rules need, and each judged against the placement of
 * those before it. A tier that does not fit whole drops
 * what the sums rule out, and then 1, 2, 4, ... of the applications that have most part in what is still broken. That gives a
 * valid choice in O(log n) trials. While the effort lasts, the dropped ones are tried again, and among few applications a
 * branch and bound tries every set that could be better.
 */
public final class Admission {
    private static final int MOST_TO_BRANCH_ON = 16;

    private final Run whole;
    private final Priorities priorities;
    private final Dependencies dependencies;
    private final Trials trials;

    /** By application: what the last trial that refused it would have broken. */
    private final Map<Integer, List<Breach>> refusals = new HashMap<>();

    private @Nullable Supply supply;

    /** Of all applications, if the sums allow that. */
    private @Nullable Trial everything;

    /** Of those that run, repaired; made when first needed. */
    private @Nullable Trial unchanged;

    /** The last trial, if it was refused. */
    private @Nullable Trial refused;

    /** A trial, and the breaches for which it is refused. */
    private record Verdict(Trial trial, List<Breach> objections) {
        boolean accepted() {
            return objections.isEmpty();
        }
    }

    /** Takes a run on the whole problem, for its graph, its settings and its deadline. */
    public Admission(Run whole, Objective objective, Placement running, MigrationBudget budget, double minGain) {
        this.whole = whole;
        priorities = new Priorities(whole.graph, running);
        dependencies = new Dependencies(whole.graph, priorities);
        trials = new Trials(whole, objective, running, budget, minGain);
    }

    /** False if all applications run and have one priority, so that none can wait. */
    public boolean hasChoice() {
        return priorities.tiers.size() > 1 || priorities.running.cardinality() < whole.graph.applicationCount;
    }

    /** The applications that run, with a placement of them that is repaired and within the budget. */
    public Trial choose() {
        List<Integer> all = priorities.tiers.stream().flatMap(List::stream).toList();
        if (supply().admitsAll() && all.stream().noneMatch(this::isImpossibleNewcomer)) {
            Trial trial = trials.repair(trials.complete(with(new BitSet(), all), null));
            if (trial.breaches.isEmpty()) {
                return trial;
            }
            everything = trial;
        }
        List<Integer> first = priorities.tiers.get(0);
        List<Integer> certain = priorities.isNew(first.get(0)) ? List.of() : first;
        BitSet safe = dependencies.withNeeded(with(new BitSet(), certain), priorities.running::get);
        Trial root = trials.repair(trials.complete(safe, null));
        Trial chosen = root;
        for (List<Integer> tier : priorities.tiers.subList(certain.isEmpty() ? 0 : 1, priorities.tiers.size())) {
            chosen = addTier(chosen, missingFrom(chosen, tier));
        }
        List<Integer> open = missingFrom(root, all);
        return open.size() > 1 && open.size() <= MOST_TO_BRANCH_ON ? branch(root, open, chosen) : chosen;
    }

    /** Whether another placement of the chosen applications keeps what admission promises. */
    public boolean allows(Trial chosen, Solution other) {
        if (other.score.feasible()) {
            return true;
        }
        int lowest = chosen.applications.stream().map(priorities::of).min().orElse(0);
        boolean anyNew = chosen.applications.stream().anyMatch(priorities::isNew);
        return chosen.at(other).beyond(chosen).stream()
                .noneMatch(breach -> hurtsAbove(lowest, breach, chosen) || (anyNew && !isNewcomersOwn(breach)));
    }

    /** What an application would have broken when it was last tried. Empty if the sums ruled it out, or it was not tried. */
    public List<ViolationRecord> brokenBy(int application) {
        return refusals.getOrDefault(application, List.of()).stream()
                .map(Breach::violation)
                .toList();
    }

    public Supply supply() {
        if (supply == null) {
            supply = new Supply(whole.bounds().best);
        }
        return supply;
    }

    private static List<Integer> missingFrom(Trial trial, List<Integer> some) {
        return some.stream().filter(each -> !trial.applications.get(each)).toList();
    }

    private Trial addTier(Trial base, List<Integer> tier) {
        List<Integer> kept = new ArrayList<>(tier);
        kept.removeIf(this::isImpossibleNewcomer);
        if (!supply().admits(base, kept)) {
            Optional<Trial> overloaded = add(base, kept);
            if (overloaded.isPresent()) {
                return overloaded.get();
            }
            kept = supply().trim(base, kept, priorities.cheapestToStop());
        }
        Trial chosen = base;
        for (int count = 1; !kept.isEmpty(); count *= 2) {
            Verdict verdict = attempt(base, kept, count == 1 || kept.size() == 1);
            if (verdict.accepted()) {
                chosen = verdict.trial;
                break;
            }
            kept.removeAll(mostInvolved(verdict, kept, count));
        }
        List<Integer> dropped = missingFrom(chosen, tier).stream()
                .sorted(Comparator.<Integer>comparingDouble(supply()::size)
                        .thenComparing(priorities.cheapestToStop().reversed()))
                .toList();
        return tier.size() == 1 ? chosen : addByHalves(chosen, dropped);
    }

    private Trial addByHalves(Trial base, List<Integer> some) {
        if (some.isEmpty() || !trials.hasEffortLeft()) {
            return base;
        }
        if (some.size() == 1) {
            return add(base, some).orElse(base);
        }
        int half = some.size() / 2;
        return (supply().admits(base, some) ? add(base, some) : Optional.<Trial>empty())
                .orElseGet(
                        () -> addByHalves(addByHalves(base, some.subList(0, half)), some.subList(half, some.size())));
    }

    /** The best of a known choice and those that add some open applications to a base. */
    private Trial branch(Trial base, List<Integer> open, Trial best) {
        if (!priorities.prefers(with(base.applications, open), best.applications)) {
            return best;
        }
        if (open.isEmpty()) {
            return base;
        }
        if (!trials.hasEffortLeft()) {
            return best;
        }
        List<Integer> rest = open.subList(1, open.size());
        Trial withNext = add(base, open.subList(0, 1))
                .map(larger -> branch(larger, rest, best))
                .orElse(best);
        return branch(base, rest, withNext);
    }

    /** Adds applications of one tier. Those that run may overload nodes among themselves, so the sums do not refuse them. */
    private Optional<Trial> add(Trial base, List<Integer> some) {
        List<Integer> added = missingFrom(base, some);
        if (added.isEmpty()) {
            return Optional.of(base);
        }
        if (added.stream().anyMatch(this::isImpossibleNewcomer)
                || (priorities.isNew(added.get(0)) && !supply().admits(base, added))) {
            return Optional.empty();
        }
        return Optional.of(attempt(base, added, added.size() == 1))
                .filter(Verdict::accepted)
                .map(Verdict::trial);
    }

    private Verdict attempt(Trial base, List<Integer> added, boolean maySearch) {
        int member = added.get(0);
        BitSet applications = dependencies.withNeeded(
                with(base.applications, added),
                each -> !priorities.isNew(each) || (priorities.isNew(member) && !isImpossibleNewcomer(each)));
        Predicate<Trial> suffices = trial -> objections(trial, base, member).isEmpty();
        Trial trial = everything;
        if (trial == null || !trial.applications.equals(applications) || !suffices.test(trial)) {
            // A refused trial of more applications has done most of the repair already.
            trial = trials.complete(
                    applications,
                    refused != null && refused.holdsAll(applications) && trials.isLarge(refused) ? refused : base);
            if (!trial.beyond(base).isEmpty() && (supply().admits(base, added) || suffices.test(trial))) {
                Trial repaired = trials.repair(trial);
                trial = suffices.test(repaired) || !suffices.test(trial) ? repaired : trial;
                trial = maySearch && !suffices.test(trial) ? trials.search(trial, suffices) : trial;
            }
        }
        Verdict verdict = new Verdict(trial, objections(trial, base, member));
        refused = verdict.accepted() ? null : trial;
        if (!verdict.accepted()) {
            added.forEach(application -> refusals.put(application, verdict.objections));
        }
        return verdict;
    }

    /** The breaches that forbid a trial, which adds applications of a member's tier to a base. */
    private List<Breach> objections(Trial trial, Trial base, int member) {
        int priority = priorities.of(member);
        boolean anyNew = base.applications.stream().anyMatch(priorities::isNew);
        Predicate<Breach> forbids = priorities.isNew(member)
                ? breach -> !isNewcomersOwn(breach) || priorities.of(breach.owner()) != priority
                : breach -> isJudged(breach)
                        && (hurtsAbove(priority, breach, base) || (anyNew && isOwedToNewcomers(breach)));
        return trial.beyond(base).stream().filter(forbids).toList();
    }

    /** A placement that is made after the deadline ignores latencies, and no application is stopped for that. */
    private boolean isJudged(Breach breach) {
        return !breach.isServiceLevel() || !whole.deadline.wasSeenToPass();
    }

    private boolean hurtsAbove(int priority, Breach breach, Trial before) {
        return before.newlyAffectedBy(breach).anyMatch(application -> priorities.of(application) > priority);
    }

    private boolean isNewcomersOwn(Breach breach) {
        return breach.isPrivate() && priorities.isNew(breach.owner());
    }

    private boolean isOwedToNewcomers(Breach breach) {
        if (unchanged == null) {
            unchanged = trials.repair(trials.complete(priorities.running, null));
        }
        return !isNewcomersOwn(breach) && !(breach.isPrivate() ? unchanged.has(breach) : unchanged.covers(breach));
    }

    private boolean isImpossibleNewcomer(int application) {
        return priorities.isNew(application) && !supply().obstacles(application).isEmpty();
    }

    /** Up to so many applications, and at least one, with the most instances on the nodes of the objections. */
    private List<Integer> mostInvolved(Verdict verdict, List<Integer> added, int count) {
        Trial trial = verdict.trial;
        double[] blameOfNode = new double[whole.graph.nodes.count];
        double[] blame = new double[whole.graph.applicationCount];
        for (Breach breach : verdict.objections) {
            int node = breach.violation().node();
            if (added.contains(breach.owner())) {
                blame[breach.owner()] += whole.graph.vertexCount;
            } else if (node != ViolationRecord.NONE) {
                blameOfNode[node]++;
            } else if (breach.owner() != ViolationRecord.NONE) {
                int[] nodes = trial.nodesOf(breach.owner());
                IntStream.of(nodes).forEach(each -> blameOfNode[each] += 1.0 / nodes.length);
            }
        }
        added.forEach(application -> blame[application] += IntStream.of(trial.nodesOf(application))
                .mapToDouble(node -> blameOfNode[node])
                .sum());
        boolean anyBlame = added.stream().anyMatch(application -> blame[application] > 0);
        return added.stream()
                .filter(application -> blame[application] > 0 || !anyBlame)
                .sorted(Comparator.<Integer>comparingDouble(application -> -blame[application])
                        .thenComparingDouble(application -> -supply().size(application))
                        .thenComparing(priorities.cheapestToStop()))
                .limit(count)
                .toList();
    }

    private static BitSet with(BitSet some, List<Integer> added) {
        BitSet all = (BitSet) some.clone();
        added.forEach(all::set);
        return all;
    }
}
