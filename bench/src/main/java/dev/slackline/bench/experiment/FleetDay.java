package dev.slackline.bench.experiment;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Application;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The controllers through one day on a fleet, judged by the model every ten minutes. Rates follow a daily wave that rests at
 * its low and at its high, with 5% of noise on each job. A node is drained, a job arrives, and a zone is lost for two hours.
 * On a day with priorities, every third job has the higher one, and at the peak come a job that cannot fit and an urgent one.
 */
public final class FleetDay {
    private static final String PRIORITIES = "priorities";
    private static final int FLEETS = 6;
    private static final int STEP_SECONDS = 600;
    private static final int STEPS_PER_HOUR = 3600 / STEP_SECONDS;
    private static final double NOISE = 0.05;

    /** The factor on all rates at each full hour; it changes evenly in between. */
    private static final double[] WAVE = {
        0.6, 0.6, 0.6, 0.6, 0.6, 0.6, 0.7, 0.9, 1.1, 1.25, 1.3, 1.3, 1.3, 1.3, 1.3, 1.3, 1.25, 1.1, 0.9, 0.7, 0.6, 0.6,
        0.6, 0.6, 0.6
    };

    private static final int DRAINED_AT = 3;
    private static final int NEW_JOB_AT = 8;
    private static final int ZONE_LOST_AT = 20;
    private static final int ZONE_BACK_AT = 22;

    private static final int OVERSIZED_AT = 10;
    private static final int URGENT_AT = 12;
    private static final int BOTH_GONE_AT = 15;

    /** What those two need of the cluster's cores, in instances of half a core. */
    private static final double OVERSIZED_SHARE = 0.7;

    private static final double URGENT_SHARE = 0.45;
    private static final List<String> GUESTS = List.of("oversized", "urgent");

    /** Hours in which nothing has changed for an hour or more, but the noise. */
    private static final Set<Integer> STEADY = Set.of(1, 2, 4, 11, 12, 13, 14, 21, 23);

    private final Problem fleet;

    /** Moves that were not forced, in all and in the steady hours, and the time in which some rule was broken. */
    public record Outcome(int forcedMoves, int moves, int steadyMoves, int secondsOfViolation) {}

    /**
     * A day with priorities, in seconds.
     *
     * @param harmed in which a job of the higher priority was in a violation that it would not be in without the two guests
     * @param stopped summed over the fleet's own jobs
     */
    public record Admissions(int harmed, int oversizedRan, int urgentWaited, int stopped) {}

    private record Row(int seed, String controller, boolean placesFirst) {}

    public FleetDay(int instances, long seed) {
        fleet = Generator.of("fleet").vertices(instances).seed(seed).generate();
    }

    /** Takes the names of controllers, or {@code priorities}; none stands for all. */
    public static String markdown(List<String> chosen) {
        List<String> all = Stream.concat(Controller.names().stream(), Stream.of(PRIORITIES))
                .toList();
        for (String part : chosen) {
            if (!all.contains(part)) {
                throw InvalidInputException.unknown("day", "part", part, all);
            }
        }
        List<String> parts = chosen.isEmpty() ? all : chosen;
        List<String> names = Controller.names().stream().filter(parts::contains).toList();
        return (names.isEmpty() ? "" : controllers(names) + "\n") + (parts.contains(PRIORITIES) ? priorities() : "");
    }

    private static String priorities() {
        return IntStream.rangeClosed(1, FLEETS)
                .parallel()
                .mapToObj(seed -> {
                    Admissions day = new FleetDay(400, seed)
                            .withPriorities(Controller.builder("slackline").build());
                    return "| %d | %d | %d | %d | %d |\n"
                            .formatted(seed, day.harmed, day.oversizedRan, day.urgentWaited, day.stopped);
                })
                .collect(Collectors.joining(
                        "",
                        "| Fleet | Seconds of harm | Oversized ran | Urgent waited | Others stopped |\n|---|--:|--:|--:|--:|\n",
                        ""));
    }

    private static String controllers(List<String> names) {
        return IntStream.rangeClosed(1, FLEETS)
                .boxed()
                .flatMap(seed -> Stream.concat(
                        Stream.of(new Row(seed, "slackline", true)),
                        Controller.names().stream().map(controller -> new Row(seed, controller, false))))
                .filter(row -> names.contains(row.controller))
                .toList()
                .parallelStream()
                .map(FleetDay::row)
                .collect(Collectors.joining(
                        "",
                        "| Fleet | Controller | Forced moves | Other moves | … in steady hours | Seconds of violation |\n|---|---|--:|--:|--:|--:|\n",
                        ""));
    }

    private static String row(Row row) {
        FleetDay fleet = new FleetDay(400, row.seed);
        Controller controller = Controller.builder(row.controller).build();
        Outcome day = row.placesFirst ? fleet.placedAndRunBy(controller) : fleet.under(controller);
        return String.format(
                Locale.ROOT,
                "| %d | `%s`%s | %,d | %,d | %,d | %,d |\n",
                row.seed,
                row.controller,
                row.placesFirst ? ", from its own placement" : "",
                day.forcedMoves,
                day.moves,
                day.steadyMoves,
                day.secondsOfViolation);
    }

    /** The controller takes over the placement of the least latency. */
    public Outcome under(Controller controller) {
        return under(controller, FleetDay::placed);
    }

    /** The controller makes the first placement too, whose moves are not counted. */
    public Outcome placedAndRunBy(Controller controller) {
        return under(
                controller,
                problem -> controller
                        .step(Observation.builder(
                                        -STEP_SECONDS,
                                        problem,
                                        Placement.builder().build())
                                .build())
                        .placement());
    }

    private static Placement placed(Problem problem) {
        return Slackline.place(problem, Options.iterations(20)).placement();
    }

    /** A violation counts for the whole step in which it is first seen, whether or not the controller then mends it. */
    private Outcome under(Controller controller, Function<Problem, Placement> first) {
        Random noise = new Random(1);
        Placement running = first.apply(at(0, "", noise));
        String drained = running.assignments().values().iterator().next();
        int forced = 0;
        int moves = 0;
        int steadyMoves = 0;
        int violated = 0;
        for (int step = 0; step < 24 * STEPS_PER_HOUR; step++) {
            Problem now = at(step, drained, noise);
            Result left = Slackline.replan(
                    now, running, Options.iterations(0), Budget.unlimited().withMaxMoves(0));
            Plan plan = controller.step(Observation.builder((double) step * STEP_SECONDS, now, running)
                    .build());
            int chosen =
                    (int) plan.moves().stream().filter(move -> !move.forced()).count();
            forced += plan.moves().size() - chosen;
            moves += chosen;
            steadyMoves += STEADY.contains(step / STEPS_PER_HOUR) ? chosen : 0;
            violated += left.keepsLimits() ? 0 : STEP_SECONDS;
            running = plan.placement();
        }
        return new Outcome(forced, moves, steadyMoves, violated);
    }

    /** Harm is looked for both in what runs when a step begins, and in its plan. */
    public Admissions withPriorities(Controller controller) {
        Random noise = new Random(1);
        Placement running = placed(at(0, "", noise));
        String drained = running.assignments().values().iterator().next();
        int harmed = 0;
        int oversizedRan = 0;
        int urgentWaited = 0;
        int stopped = 0;
        for (int step = 0; step < 24 * STEPS_PER_HOUR; step++) {
            Problem now = withGuests(at(step, drained, noise), step / STEPS_PER_HOUR);
            Result plan = controller
                    .step(Observation.builder((double) step * STEP_SECONDS, now, running)
                            .build())
                    .result();
            harmed += harms(now, running) || harms(now, plan.placement()) ? STEP_SECONDS : 0;
            oversizedRan +=
                    plan.applications().stream().anyMatch(job -> job.id().equals("oversized")) ? STEP_SECONDS : 0;
            urgentWaited += plan.waiting().contains("urgent") ? STEP_SECONDS : 0;
            stopped += STEP_SECONDS
                    * (int) plan.waiting().stream()
                            .filter(job -> !GUESTS.contains(job))
                            .count();
            running = plan.placement();
        }
        return new Admissions(harmed, oversizedRan, urgentWaited, stopped);
    }

    private static Problem withGuests(Problem now, int hour) {
        List<Application> jobs = now.applications();
        Problem.Builder ranked = now.toBuilder()
                .applications(IntStream.range(0, jobs.size())
                        .mapToObj(k -> jobs.get(k).toBuilder()
                                .priority(k % 3 == 0 ? 1 : 0)
                                .build())
                        .toList());
        double cores = now.cluster().members().stream()
                .mapToDouble(node -> node.cores() * node.speed())
                .sum();
        if (hour >= OVERSIZED_AT && hour < BOTH_GONE_AT) {
            ranked.application(guest("oversized", 0, OVERSIZED_SHARE * cores));
        }
        if (hour >= URGENT_AT && hour < BOTH_GONE_AT) {
            ranked.application(guest("urgent", 1, URGENT_SHARE * cores));
        }
        return ranked.build();
    }

    private static Application guest(String id, int priority, double cores) {
        return Application.builder(id)
                .priority(priority)
                .operator(
                        "work",
                        work -> work.parallelism((int) (2 * cores))
                                .rate(1000 * cores)
                                .work(0.001))
                .build();
    }

    private static boolean harms(Problem now, Placement placement) {
        return !inViolation(now.without(GUESTS), placement).containsAll(inViolation(now, placement));
    }

    /** The fleet's own running jobs of the higher priority that break a limit, or are on a node that does. */
    private static Set<String> inViolation(Problem problem, Placement placement) {
        List<String> ids = problem.applications().stream().map(Application::id).toList();
        Placement.Builder known = Placement.builder().waiting(ids);
        placement.assignments().forEach((instance, node) -> {
            if (ids.contains(instance.application())) {
                known.assign(instance, node);
            }
        });
        Result result = Slackline.evaluate(problem, known.build());
        return result.admitted().applications().stream()
                .filter(job -> job.priority() > 0 && !GUESTS.contains(job.id()))
                .map(Application::id)
                .filter(job -> result.violations().stream()
                        .anyMatch(violation -> violation
                                .application()
                                .map(job::equals)
                                .orElseGet(() -> placement.assignments().entrySet().stream()
                                        .anyMatch(row ->
                                                row.getKey().application().equals(job)
                                                        && violation.node().equals(Optional.of(row.getValue()))))))
                .collect(Collectors.toSet());
    }

    private Problem at(int step, String drained, Random noise) {
        int hour = step / STEPS_PER_HOUR;
        double wave = WAVE[hour] + (WAVE[hour + 1] - WAVE[hour]) * (step % STEPS_PER_HOUR) / STEPS_PER_HOUR;
        List<Application> jobs =
                fleet.applications().subList(0, fleet.applications().size() - (hour < NEW_JOB_AT ? 1 : 0));
        Problem now =
                Problem.builder().cluster(fleet.cluster()).applications(jobs).build();
        for (Application job : jobs) {
            double factor = wave * (1 + noise.nextDouble(-NOISE, NOISE));
            for (Operator operator : job.operators()) {
                if (operator.rate() > 0) {
                    now = now.withOperator(job.id(), operator.id(), source -> source.rate(operator.rate() * factor));
                }
            }
        }
        Optional<String> lostZone = fleet.cluster().members().get(0).rack();
        for (Node node : fleet.cluster().members()) {
            boolean lost =
                    hour >= ZONE_LOST_AT && hour < ZONE_BACK_AT && node.rack().equals(lostZone);
            if (lost || (hour >= DRAINED_AT && node.id().equals(drained))) {
                now = now.withNode(node.id(), gone -> gone.draining(true));
            }
        }
        return now;
    }
}
