package dev.slackline.bench.headline;

import static dev.slackline.bench.Problems.CONTENDED;
import static dev.slackline.bench.Problems.LARGE;
import static dev.slackline.bench.Problems.SERIES_PARALLEL;
import static dev.slackline.bench.Problems.SMALL;
import static dev.slackline.bench.Problems.SMALLER;
import static dev.slackline.bench.Problems.STANDARD;
import static dev.slackline.bench.Problems.TASKS;
import static dev.slackline.bench.Problems.TENANTS;
import static dev.slackline.bench.Problems.TREE;

import dev.slackline.bench.ColonyBenchmark;
import dev.slackline.bench.FirstPlacementBenchmark;
import dev.slackline.bench.PassBenchmark;
import dev.slackline.bench.PriceBenchmark;
import dev.slackline.bench.RaceBenchmark;
import dev.slackline.bench.SlackBenchmark;
import dev.slackline.bench.StepBenchmark;
import dev.slackline.bench.TimefoldBenchmark;
import dev.slackline.bench.headline.Meter.Reading;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;

/** Which benchmark is set against which, and the ratio that the project aims at for each. */
public final class Headline {
    private final Meter meter;
    private final Table table = new Table();

    private Headline(Options given) {
        meter = new Meter(given);
    }

    /** The main table, on generated problems. */
    public static String ofGenerated(Options given) throws RunnerException {
        Headline headline = new Headline(given);
        Estimate pass = headline.jgrapht(STANDARD);
        headline.addLatencies(STANDARD, pass, 20_000);
        headline.addHarderPrices(pass);
        headline.addSlack("layered", STANDARD, 3);
        headline.addSlack("series-parallel", SERIES_PARALLEL, 3);
        headline.addSlack("tenants", TENANTS, 3);
        headline.addSlack("tree", TREE, 50);
        headline.addTimefoldPrices();
        headline.addRace("Timefold", "200", SMALLER);
        headline.addRace("Timefold", "1,000", SMALL);
        headline.addRace("CP-SAT", "200", SMALLER);
        headline.addRace("CP-SAT", "1,000", SMALL);
        headline.addThreads();
        headline.addFirstPlacements();
        return headline.table.markdown();
    }

    /** Pricing and the steps of a running scheduler on one problem, in JGraphT passes over it. */
    public static String ofFile(String problem, Options given) throws RunnerException {
        Headline headline = new Headline(given);
        Estimate pass = headline.jgrapht(problem);
        headline.addLatencies(problem, pass, 10_000);
        headline.addSteps(problem, pass);
        return headline.table.markdown();
    }

    private void addLatencies(String problem, Estimate pass, double leastForMove) throws RunnerException {
        table.faster(
                "Latency of a new placement, against a JGraphT pass",
                nanos(PassBenchmark.class, "latency", problem),
                pass,
                12);
        Reading move = meter.read(PriceBenchmark.class, "latencyAfterMove", problem);
        table.faster("Exact latency after a move, against a JGraphT pass", move.nanos(), pass, leastForMove);
        // JMH's own few bytes an iteration leave a small fraction.
        long bytes = Math.round(move.bytes().mean());
        table.row("… allocated", bytes + " B", "", "", Table.verdict("0", bytes == 0));
    }

    private void addHarderPrices(Estimate pass) throws RunnerException {
        table.faster("… critical vertices only", price("latencyAfterCriticalMove", STANDARD), pass);
        table.faster("… one apply per 100 prices", price("latencyAfterMoveBetweenApplies", STANDARD), pass);
        table.faster("… with `contention`", price("latencyAfterMove", CONTENDED), pass);
        table.faster("… one vertex on all 128 nodes", price("latencyAfterMoves", STANDARD), pass);
    }

    private void addSlack(String family, String problem, double least) throws RunnerException {
        table.faster(
                "EST and LST after a move, against both whole passes: `" + family + "`",
                nanos(SlackBenchmark.class, "incremental", problem),
                nanos(SlackBenchmark.class, "wholePasses", problem),
                least);
    }

    private void addTimefoldPrices() throws RunnerException {
        table.faster(
                "A move priced in every figure and limit, against Timefold",
                price("priceMove", STANDARD),
                nanos(TimefoldBenchmark.class, "priceMove", STANDARD),
                100);
    }

    private void addRace(String peer, String vertices, String problem) throws RunnerException {
        Reading race = meter.read(RaceBenchmark.class, "reach", problem, Map.of("peer", peer.toLowerCase(Locale.ROOT)));
        Estimate theirs =
                new Estimate(1e6 * Double.parseDouble(race.run().getParams().getParam("peerMillis")), 0);
        OptionalDouble mark = race.quality("mark");
        String measure = mark.isPresent()
                ? "`abc` reaches " + peer + "'s latency (" + Estimate.rounded(mark.getAsDouble()) + " ms)"
                : "`abc` is feasible, where " + peer + " finds nothing";
        measure += ", " + vertices + " vertices";
        if (race.quality("reached").orElseThrow() < 100) {
            table.row(measure, "not on every seed", theirs.asTime(), "", Table.verdict("≥ 100", false));
        } else {
            table.faster(measure, race.nanos(), theirs, 100);
        }
    }

    private void addThreads() throws RunnerException {
        table.faster("The colony's cycles on 2 threads, against 1", colony(2), colony(1), 1.8);
    }

    private void addFirstPlacements() throws RunnerException {
        Reading large = firstFeasible(LARGE);
        Reading standard = firstFeasible(STANDARD);
        table.longer("First feasible placement of 50,000 vertices, against 5,000", large.nanos(), standard.nanos(), 13);
        table.multiple(
                "… allocated",
                megabytes(large),
                megabytes(standard),
                large.bytes().over(standard.bytes()),
                11);
        table.longer(
                "`heft` on 1,000 tasks, 8,000 edges and 16 nodes, in JGraphT passes",
                nanos(FirstPlacementBenchmark.class, "heft", TASKS),
                jgrapht(TASKS),
                3);
    }

    private void addSteps(String problem, Estimate pass) throws RunnerException {
        table.longer("Re-Stream's Algorithm 1, in JGraphT passes", step("placeFirst", problem), pass, 200);
        table.longer("One step of its Algorithm 2", step("moveCriticalVertex", problem), pass, 10);
        table.longer("Repair after losing the fullest node", step("repair", problem), pass, 10);
        Estimate call = step("repairCall", problem);
        table.row(
                "… as a whole call of `replan`",
                call.asTime(),
                pass.asTime(),
                call.over(pass).asRatio(),
                "");
    }

    private Reading firstFeasible(String problem) throws RunnerException {
        Reading reading = meter.read(FirstPlacementBenchmark.class, "firstFeasible", problem);
        if (reading.quality("feasible").orElseThrow() < 100) {
            throw new RunnerException("the first placement of " + problem + " is not feasible");
        }
        return reading;
    }

    private Estimate colony(int threads) throws RunnerException {
        return meter.read(ColonyBenchmark.class, "search", STANDARD, Map.of("colonyThreads", Integer.toString(threads)))
                .nanos();
    }

    private Estimate jgrapht(String problem) throws RunnerException {
        return nanos(PassBenchmark.class, "jgrapht", problem);
    }

    private Estimate price(String benchmark, String problem) throws RunnerException {
        return nanos(PriceBenchmark.class, benchmark, problem);
    }

    private Estimate step(String benchmark, String problem) throws RunnerException {
        return nanos(StepBenchmark.class, benchmark, problem);
    }

    private Estimate nanos(Class<?> suite, String benchmark, String problem) throws RunnerException {
        return meter.read(suite, benchmark, problem).nanos();
    }

    private static String megabytes(Reading reading) {
        return Estimate.rounded(reading.bytes().mean() / 1e6) + " MB";
    }
}
