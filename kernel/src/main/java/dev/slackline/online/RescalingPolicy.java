package dev.slackline.online;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.search.size.LeastWidths;
import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Adds rescaling to a policy that moves. It widens the applications that the moves leave overloaded, and narrows those that are idle,
 * both to the least widths that bear their {@link Demand}.
 */
final class RescalingPolicy implements Policy {
    /** An application is idle if this share of the instances of its operators with a range would do. */
    private static final double IDLE_SHARE = 0.6;

    private final Policy moving;
    private final Options quick;
    private final Budget budget;
    private final RescaleTrials trials;

    /** By application that has a range. */
    private Map<String, Demand> demands = Map.of();

    /** For the present observation, by application; made when first needed. */
    private @Nullable Map<String, List<Rescale>> narrowings;

    RescalingPolicy(Policy moving, Options options, Budget budget) {
        this.moving = moving;
        this.budget = budget;
        quick = options.withoutSearch();
        trials = new RescaleTrials(quick, budget);
    }

    @Override
    public void observe(Observation observation, Result minimal) {
        Set<String> running = observation.runningApplications();
        Set<String> overloaded = inViolation(minimal);
        Map<String, Demand> present = new HashMap<>();
        for (Application application : observation.problem().applications()) {
            String id = application.id();
            if (observation.problem().timing() == Timing.PIPELINED
                    && application.operators().stream().anyMatch(Operator::hasRange)) {
                Demand demand = demands.containsKey(id) ? demandOf(id) : new Demand(observation.time());
                demand.observe(observation, application, running.contains(id), !overloaded.contains(id));
                present.put(id, demand);
            }
        }
        demands = present;
        narrowings = null;
        trials.keepOnly(demands.keySet());
    }

    @Override
    public Optional<String> trigger(Observation observation, Result minimal, Optional<String> drift) {
        return moving.trigger(observation, minimal, drift)
                .or(() -> narrowings(observation, minimal).keySet().stream()
                        .findFirst()
                        .map(id -> "much of application \"" + id + "\" is idle"));
    }

    @Override
    public Result plan(Observation observation, Result minimal) {
        Result moved = moving.plan(observation, minimal);
        if (demands.isEmpty() || moved.stop() == Stop.CANCELLED) {
            return moved;
        }
        Map<String, List<Rescale>> narrower = new LinkedHashMap<>(narrowings(observation, minimal));
        Map<String, List<Rescale>> wider = widenings(observation, moved);
        narrower.keySet().removeAll(wider.keySet());
        List<Rescale> rescales = trials.accepted(observation, narrower, wider);
        Set<String> rescaled = rescales.stream().map(Rescale::application).collect(Collectors.toSet());
        narrower.keySet().stream()
                .filter(id -> !rescaled.contains(id))
                .forEach(id -> demandOf(id).postponeIdleCheck());
        if (rescales.isEmpty()) {
            return moved;
        }
        Observation after = observation.of(Rescale.apply(rescales, observation.problem()), rescaled);
        return moving.plan(after, Slackline.replan(after.problem(), after.running(), quick, budget.withMaxMoves(0)));
    }

    private Map<String, List<Rescale>> widenings(Observation observation, Result moved) {
        Set<String> late = moved.violations().stream()
                .filter(violation -> violation.rule().equals(Rule.MAX_LATENCY.label))
                .flatMap(violation -> violation.application().stream())
                .collect(Collectors.toSet());
        Set<String> overloaded = new HashSet<>(inViolation(moved));
        overloaded.removeIf(id ->
                !demands.containsKey(id) || (!late.contains(id) && demandOf(id).ridesOutOverload()));
        Map<String, List<Rescale>> wider = widenings(observation, moved.admitted(), overloaded);

        // One that waits may do so because no node has room for a whole instance.
        Set<String> waiting =
                moved.waiting().stream().filter(demands::containsKey).collect(Collectors.toSet());
        Problem whole = observation.problem();
        wider.putAll(widenings(observation, whole.without(ids(whole, id -> !waiting.contains(id))), waiting));
        return wider;
    }

    /** Only an application that is too narrow for its present rates gets the widths for its demand. */
    private Map<String, List<Rescale>> widenings(Observation observation, Problem problem, Set<String> ids) {
        Problem forNow = widened(observation, problem, ids);
        Set<String> tooNarrow = byApplication(problem, forNow).keySet();
        return byApplication(problem, widened(observation, atDemand(observation, forNow, tooNarrow), tooNarrow));
    }

    private Map<String, List<Rescale>> narrowings(Observation observation, Result minimal) {
        if (narrowings == null) {
            Problem problem = minimal.admitted();
            Set<String> due =
                    ids(problem, id -> demands.containsKey(id) && demandOf(id).isDueForIdleCheck());
            narrowings = due.isEmpty() ? Map.of() : narrowings(observation, atDemand(observation, problem, due), due);
            due.removeAll(narrowings.keySet());
            due.forEach(id -> demandOf(id).postponeIdleCheck());
        }
        return narrowings;
    }

    /** The narrowest widths take no placement, and rule out most applications. */
    private Map<String, List<Rescale>> narrowings(Observation observation, Problem demanded, Set<String> ids) {
        Map<String, List<Rescale>> idle =
                idle(demanded, new LeastWidths(demanded, observation.running(), ids).narrowest());
        Problem narrowest =
                Rescale.apply(idle.values().stream().flatMap(List::stream).toList(), demanded);
        return idle(demanded, widened(observation, narrowest, idle.keySet()));
    }

    private static Map<String, List<Rescale>> idle(Problem problem, Problem narrower) {
        Map<String, List<Rescale>> changes = byApplication(problem, narrower);
        for (Application application : problem.applications()) {
            int present = application.operators().stream()
                    .filter(Operator::hasRange)
                    .mapToInt(Operator::parallelism)
                    .sum();
            int added = changes.getOrDefault(application.id(), List.of()).stream()
                    .mapToInt(rescale -> rescale.after() - rescale.before())
                    .sum();
            if (present + added > IDLE_SHARE * present) {
                changes.remove(application.id());
            }
        }
        return changes;
    }

    private Problem widened(Observation observation, Problem problem, Set<String> ids) {
        return ids.isEmpty()
                ? problem
                : new LeastWidths(problem, observation.running(), ids)
                        .widened(tried -> Slackline.replan(tried, observation.running(), quick, budget)
                                .placement());
    }

    private Problem atDemand(Observation observation, Problem problem, Set<String> ids) {
        Observation.Builder demanded = Observation.builder(observation.time(), problem, observation.running());
        for (Application application : problem.applications()) {
            for (Operator operator : ids.contains(application.id()) ? application.operators() : List.<Operator>of()) {
                double rate = demandOf(application.id()).rateToBear(observation, application, operator);
                demanded.outsideRate(application.id(), operator.id(), rate);
            }
        }
        return demanded.build().problem();
    }

    private Demand demandOf(String application) {
        return Objects.requireNonNull(demands.get(application));
    }

    private static Map<String, List<Rescale>> byApplication(Problem was, Problem is) {
        return Rescale.between(was, is).stream()
                .collect(Collectors.groupingBy(Rescale::application, LinkedHashMap::new, Collectors.toList()));
    }

    private static Set<String> ids(Problem problem, Predicate<String> test) {
        return problem.applications().stream()
                .map(Application::id)
                .filter(test)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Set<String> inViolation(Result result) {
        return PlanChecks.breaches(result).stream()
                .map(PlanChecks.Breach::application)
                .collect(Collectors.toSet());
    }
}
