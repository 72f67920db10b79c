package dev.slackline.bench.headline;

import static dev.slackline.bench.Problems.FLEET;
import static dev.slackline.bench.Problems.LARGE_FLEET;
import static dev.slackline.bench.Problems.STANDARD;

import dev.slackline.bench.ColonyBenchmark;
import dev.slackline.bench.FirstPlacementBenchmark;
import dev.slackline.bench.PassBenchmark;
import dev.slackline.bench.PriceBenchmark;
import dev.slackline.bench.StepBenchmark;
import dev.slackline.bench.TimefoldBenchmark;
import dev.slackline.bench.headline.Meter.Reading;
import dev.slackline.bench.race.FleetSuite;
import dev.slackline.bench.race.Race;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;

/** Which benchmark is set against which. */
public final class Headline {

    private final Meter meter;
    private final Table table = new Table();

    private Headline(Options given) {
        meter = new Meter(given);
    }

    /** The main tables, on generated problems. */
    public static String ofGenerated(Options given) throws RunnerException {
        Headline headline = new Headline(given);
        headline.addFleets();
        headline.addThreads();
        headline.table.faster(
                "Best case, without contention: latency after a move, against a JGraphT pass",
                headline.nanos(PriceBenchmark.class, "latencyAfterMove", STANDARD),
                headline.nanos(PassBenchmark.class, "jgrapht", STANDARD));
        return String.join(
                "\n",
                new FleetSuite().measure("abc"),
                new Race("fleet:1000", "latency", Race.SEEDS, Race.LIMIT).run(List.of()),
                new Race("fleet-rented:1000:packing", "power", Race.SEEDS, Race.LIMIT).run(List.of()),
                headline.table.markdown());
    }

    /** Pricing and the steps of a running scheduler on one problem, in JGraphT passes over it. */
    public static String ofFile(String problem, Options given) throws RunnerException {
        Headline headline = new Headline(given);
        headline.addInPasses(problem);
        return headline.table.markdown();
    }

    private void addFleets() throws RunnerException {
        Reading price = meter.read(PriceBenchmark.class, "priceMove", FLEET);
        table.faster(
                "A move priced in every figure and limit, against Timefold",
                price.nanos(),
                nanos(TimefoldBenchmark.class, "priceMove", FLEET));
        // JMH's own few bytes an iteration leave a small fraction.
        table.row("… allocated", Math.round(price.bytes().mean()) + " B", "", "");
        table.longer(
                "First feasible placement of 8,000 instances, against 2,500",
                firstFeasible(LARGE_FLEET),
                firstFeasible(FLEET));
        table.longer(
                "`replan` after losing a node under 8,000 instances, against `evaluate`",
                nanos(StepBenchmark.class, "repairCall", LARGE_FLEET),
                nanos(StepBenchmark.class, "evaluateCall", LARGE_FLEET));
    }

    /** Two calls that share nothing show what a second thread can give on this machine at this time. */
    private void addThreads() throws RunnerException {
        Estimate alone = colony("search", 1);
        table.faster("The colony's cycles on 2 threads, against 1", colony("search", 2), alone);
        Estimate pair = colony("independentCalls", 2);
        table.faster(
                "… two independent calls at once, for each", new Estimate(pair.mean() / 2, pair.error() / 2), alone);
    }

    private void addInPasses(String problem) throws RunnerException {
        Estimate pass = nanos(PassBenchmark.class, "jgrapht", problem);
        table.faster(
                "Latency of a new placement, against a JGraphT pass",
                nanos(PassBenchmark.class, "latency", problem),
                pass);
        table.faster("Exact latency after a move", nanos(PriceBenchmark.class, "latencyAfterMove", problem), pass);
        table.longer("Re-Stream's Algorithm 1", nanos(StepBenchmark.class, "placeFirst", problem), pass);
        table.longer("One step of its Algorithm 2", nanos(StepBenchmark.class, "moveCriticalVertex", problem), pass);
        table.longer("Repair after losing the fullest node", nanos(StepBenchmark.class, "repair", problem), pass);
        table.longer("… as a whole call of `replan`", nanos(StepBenchmark.class, "repairCall", problem), pass);
    }

    private Estimate firstFeasible(String problem) throws RunnerException {
        Reading reading = meter.read(FirstPlacementBenchmark.class, "firstFeasible", problem);
        if (reading.quality("feasible").orElseThrow() < 100) {
            throw new RunnerException("the first placement of " + problem + " is not feasible");
        }
        return reading.nanos();
    }

    private Estimate colony(String benchmark, int threads) throws RunnerException {
        return meter.read(
                        ColonyBenchmark.class,
                        benchmark,
                        FLEET,
                        Map.of("colonyThreads", Integer.toString(threads), "cycles", "30"))
                .nanos();
    }

    private Estimate nanos(Class<?> suite, String benchmark, String problem) throws RunnerException {
        return meter.read(suite, benchmark, problem).nanos();
    }
}
