package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the rescales that the cluster bears, by a quick repair with them. None may break a further rule for any application, and widening must lessen a
 * violation. It tries all applications at once, then halves of them, and at last halves of one's widening.
 */
final class RescaleTrials {
    /** The most repairs for the narrowings of one step, and again for its widenings. */
    private static final int MOST_TRIALS = 24;

    private final Options quick;
    private final Budget budget;

    /** When each application was last refused. The others go first, so that all get their turn. */
    private final Map<String, Double> refusedAt = new HashMap<>();

    RescaleTrials(Options quick, Budget budget) {
        this.quick = quick;
        this.budget = budget;
    }

    void keepOnly(Set<String> applications) {
        refusedAt.keySet().retainAll(applications);
    }

    /** Takes rescales by application. Narrowing comes first, since it may free the room for widening. */
    List<Rescale> accepted(
            Observation observation, Map<String, List<Rescale>> narrower, Map<String, List<Rescale>> wider) {
        if (narrower.isEmpty() && wider.isEmpty()) {
            return List.of();
        }
        Choice choice = new Choice(observation);
        choice.offer(narrower, false);
        choice.offer(wider, true);
        return choice.accepted;
    }

    private final class Choice {
        final List<Rescale> accepted = new ArrayList<>();

        private final Observation observation;
        private Result best;
        private int trialsLeft;

        Choice(Observation observation) {
            this.observation = observation;
            best = repair(observation.problem());
        }

        void offer(Map<String, List<Rescale>> wishes, boolean widens) {
            trialsLeft = MOST_TRIALS;
            bisect(
                    wishes.entrySet().stream()
                            .sorted(Comparator.comparingDouble(
                                    wish -> refusedAt.getOrDefault(wish.getKey(), Double.NEGATIVE_INFINITY)))
                            .map(Map.Entry::getValue)
                            .toList(),
                    widens);
        }

        private void bisect(List<List<Rescale>> wishes, boolean widens) {
            if (wishes.isEmpty()
                    || trialsLeft-- <= 0
                    || accept(wishes.stream().flatMap(List::stream).toList(), widens)) {
                return;
            }
            if (wishes.size() > 1) {
                bisect(wishes.subList(0, wishes.size() / 2), widens);
                bisect(wishes.subList(wishes.size() / 2, wishes.size()), widens);
                return;
            }
            refusedAt.put(wishes.get(0).get(0).application(), observation.time());
            List<Rescale> less = wishes.get(0).stream()
                    .map(Rescale::halved)
                    .filter(rescale -> rescale.after() != rescale.before())
                    .toList();
            if (widens && !less.isEmpty() && less.stream().allMatch(this::isInRange)) {
                bisect(List.of(less), true);
            }
        }

        private boolean isInRange(Rescale rescale) {
            return observation.problem().applications().stream()
                    .filter(application -> application.id().equals(rescale.application()))
                    .flatMap(application -> application.operators().stream())
                    .filter(operator -> operator.id().equals(rescale.operator()))
                    .allMatch(operator -> rescale.after() >= operator.minParallelism());
        }

        private boolean accept(List<Rescale> more, boolean widens) {
            Result trial = repair(Rescale.apply(
                    Stream.concat(accepted.stream(), more.stream()).toList(), observation.problem()));
            boolean better = trial.stop() != Stop.CANCELLED
                    && more.stream().noneMatch(rescale -> trial.waiting().contains(rescale.application()))
                    && breaksNothingMore(trial)
                    && improves(trial, widens);
            if (better) {
                accepted.addAll(more);
                best = trial;
            }
            return better;
        }

        /** Admission may stop a lower priority for a widening. */
        private boolean improves(Result trial, boolean widens) {
            if (!trial.waiting().equals(best.waiting())) {
                return widens || best.waiting().containsAll(trial.waiting());
            }
            int order = PlanChecks.compareRules(observation, trial, best, quick.objective(), budget);
            return widens ? order < 0 : order <= 0;
        }

        /** Admission has judged those that have waited. */
        private boolean breaksNothingMore(Result trial) {
            Set<PlanChecks.Breach> known = PlanChecks.breaches(best);
            return PlanChecks.breaches(trial).stream()
                    .allMatch(breach -> known.contains(breach) || best.waiting().contains(breach.application()));
        }

        private Result repair(Problem problem) {
            return Slackline.replan(problem, observation.running(), quick, budget);
        }
    }
}
