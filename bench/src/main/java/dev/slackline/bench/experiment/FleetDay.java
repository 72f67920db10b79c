package dev.slackline.bench.experiment;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The controllers through one day on a fleet, judged by the model every ten minutes. Rates follow a daily wave that rests at
 * its low and at its high, with 5% of noise on each job. A node is drained, a job arrives, and a zone is lost for two hours.
 */
public final class FleetDay {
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

    /** Hours in which nothing has changed for an hour or more, but the noise. */
    private static final Set<Integer> STEADY = Set.of(1, 2, 4, 11, 12, 13, 14, 21, 23);

    private final Problem fleet;

    /** Moves that were not forced, in all and in the steady hours, and the time in which some rule was broken. */
    public record Outcome(int forcedMoves, int moves, int steadyMoves, int secondsOfViolation) {}

    public FleetDay(int instances, long seed) {
        fleet = Generator.of("fleet").vertices(instances).seed(seed).generate();
    }

    public static String markdown() {
        return IntStream.rangeClosed(1, FLEETS)
                .boxed()
                .flatMap(seed -> Controller.names().stream().map(controller -> Map.entry(seed, controller)))
                .toList()
                .parallelStream()
                .map(run -> row(run.getKey(), run.getValue()))
                .collect(Collectors.joining(
                        "",
                        "| Fleet | Controller | Forced moves | Other moves | … in steady hours | Seconds of violation |\n|---|---|--:|--:|--:|--:|\n",
                        ""));
    }

    private static String row(int seed, String controller) {
        Outcome day =
                new FleetDay(400, seed).under(Controller.builder(controller).build());
        return String.format(
                Locale.ROOT,
                "| %d | `%s` | %,d | %,d | %,d | %,d |\n",
                seed,
                controller,
                day.forcedMoves,
                day.moves,
                day.steadyMoves,
                day.secondsOfViolation);
    }

    /** A violation counts for the whole step in which it is first seen, whether or not the controller then mends it. */
    public Outcome under(Controller controller) {
        Random noise = new Random(1);
        Placement running =
                Slackline.place(at(0, "", noise), Options.iterations(20)).placement();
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
            violated += left.feasible() ? 0 : STEP_SECONDS;
            running = plan.placement();
        }
        return new Outcome(forced, moves, steadyMoves, violated);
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
