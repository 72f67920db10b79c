package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Hysteresis for admission where priorities differ: a plan that starts an application must hold at higher rates, while load
 * stops one only at the limit. Otherwise noise would overload a cluster that was filled to the brim, and stop and start
 * its last application in turn. Those that the headroom leaves out are <em>held</em>: the inner controller does not see them.
 */
final class AdmissionMargin implements Controller {
    private final Controller inner;
    private final Options quick;
    private final Budget budget;

    /** The factor on all rates that uses up the headroom. */
    private final double margin;

    /** Since the held applications were chosen. */
    private final Drift drift;

    private final Set<String> held = new LinkedHashSet<>();

    AdmissionMargin(Controller inner, Options options, Budget budget, Drift drift) {
        this.inner = inner;
        this.budget = budget;
        this.drift = drift;
        quick = options.withoutSearch();
        margin = 1 / (1 - SlacklinePolicy.headroom(budget));
    }

    @Override
    public Plan step(Observation observation) {
        Map<String, Integer> priorities = new HashMap<>();
        observation.problem().applications().forEach(each -> priorities.put(each.id(), each.priority()));
        if (Set.copyOf(priorities.values()).size() <= 1) {
            held.clear();
            return inner.step(observation);
        }
        ToIntFunction<String> priority = id -> priorities.getOrDefault(id, 0);
        Set<String> running = observation.runningApplications();
        release(observation, running, priority);
        Plan plan = step(observation, 1);
        if (started(plan, running).isEmpty() || hasHeadroom(plan)) {
            return plan;
        }
        drift.restart(observation.problem());
        Plan roomy = step(observation, margin);
        List<String> crowding = new ArrayList<>(roomy.result().waiting());
        crowding.removeAll(plan.result().waiting());
        long highest = highest(admitted(plan), priority);

        // The highest priority never waits for headroom, and an application stops only for the start of a higher one.
        if (highest(crowding.stream(), priority) < highest
                && highest(crowding.stream().filter(running::contains), priority)
                        < highest(started(roomy, running).stream(), priority)) {
            held.addAll(crowding);
            return roomy;
        }
        started(plan, running).stream()
                .filter(id -> priority.applyAsInt(id) < highest)
                .forEach(held::add);
        return step(observation, 1);
    }

    /** After drift all get another search. Otherwise a quick repair must show the headroom. */
    private void release(Observation observation, Set<String> running, ToIntFunction<String> priority) {
        held.removeAll(running);
        if (held.isEmpty() || drift.since(observation.problem()).isPresent()) {
            held.clear();
            return;
        }
        List<String> waiting = Slackline.replan(
                        observation.problem().withRatesTimes(margin), observation.running(), quick, budget)
                .waiting();
        long stopped = highest(waiting.stream().filter(running::contains), priority);
        held.removeIf(id -> !waiting.contains(id) && priority.applyAsInt(id) > stopped);
    }

    /** To the inner controller, a further step at one time shows that its last plan was not carried out. */
    private Plan step(Observation observation, double factor) {
        if (held.isEmpty() && factor == 1) {
            return inner.step(observation);
        }
        Plan plan =
                inner.step(observation.of(observation.problem().without(held).withRatesTimes(factor), Set.of()));
        String why = plan.reason()
                + (factor == 1 ? "" : "; planned with headroom for the higher priorities")
                + (held.isEmpty() ? "" : "; waiting for headroom: " + String.join(", ", held));
        return plan.evaluatedFor(observation, held).because(why);
    }

    private boolean hasHeadroom(Plan plan) {
        return Slackline.evaluate(plan.result().admitted().withRatesTimes(margin), plan.placement())
                .keepsLimits();
    }

    /** Below every priority if there are none. */
    private static long highest(Stream<String> ids, ToIntFunction<String> priority) {
        return ids.mapToLong(priority::applyAsInt).max().orElse(Long.MIN_VALUE);
    }

    private static Stream<String> admitted(Plan plan) {
        return plan.result().admitted().applications().stream().map(Application::id);
    }

    private static List<String> started(Plan plan, Set<String> running) {
        return admitted(plan).filter(id -> !running.contains(id)).toList();
    }
}
