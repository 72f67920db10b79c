package dev.slackline.bench.experiment;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.simulator.ApplicationFigures;
import dev.slackline.simulator.Scenario;
import dev.slackline.simulator.Simulation;
import dev.slackline.simulator.Simulator;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Prints how far the model's mean latency is from the simulator's. docs/simulator.md has the command and the method. */
public final class ModelStudy {
    private static final double[] LOADS = {0.3, 0.6, 0.75};
    private static final List<String> ALGORITHMS = List.of("abc", "re-stream", "t-storm", "round-robin");
    private static final double EVENTS_PER_RUN = 700_000;

    /** Above this strain a queue has no steady state that a short run could show. */
    private static final double MOST_STRAIN = 0.9;

    /** Simulated latencies closer than this are within the noise of a run. */
    private static final double TIE = 0.03;

    private record Sample(String name, double load, double model, double withoutContention, double simulated) {
        double error() {
            return model / simulated - 1;
        }

        double errorWithoutContention() {
            return withoutContention / simulated - 1;
        }
    }

    private final List<Sample> all = new ArrayList<>();
    private final List<Boolean> allPairs = new ArrayList<>();

    private ModelStudy() {}

    /** Run it in the root of the checkout, from where it finds the examples. */
    public static void run() {
        new ModelStudy().print();
    }

    private void print() {
        System.out.println("| Problem | 30% | 60% | 75% | Pairs ranked alike |\n|---|---|---|---|---|");
        problems().forEach(this::study);
        printRow("all", all, Sample::error, allPairs);
        printRow("all, `contention` off", all, Sample::errorWithoutContention, List.of());
        System.out.printf(
                Locale.ROOT,
                "%nMedian size of the error over %d runs: %.1f%%. The worst:%n",
                all.size(),
                100 * median(all, sample -> Math.abs(sample.error())));
        all.stream()
                .sorted((a, b) -> Double.compare(Math.abs(b.error()), Math.abs(a.error())))
                .limit(8)
                .forEach(sample -> System.out.printf(
                        Locale.ROOT,
                        "%s at %.0f%%: %+.0f%%%n",
                        sample.name(),
                        100 * sample.load(),
                        100 * sample.error()));
    }

    private static Map<String, List<Problem>> problems() {
        Map<String, List<Problem>> problems = new LinkedHashMap<>();
        for (String name : List.of(
                "wordcount", "topn", "critical-path", "tenants", "re-stream-experiment", "pa-stream-experiment")) {
            problems.put(name + ".json", List.of(ProblemFiles.read(Path.of("datasets/examples", name + ".json"))));
        }
        for (String family : List.of("layered", "tree", "series-parallel", "tenants", "wide")) {
            Generator generator = Generator.of(family).vertices(100).contention(true);
            problems.put(
                    family,
                    List.of(generator.seed(1).generate(), generator.seed(2).generate()));
        }
        problems.put("cloud.json", List.of(ProblemFiles.read(Path.of("datasets/examples/cloud.json"))));
        problems.put(
                "with waits and remote work",
                Stream.of("layered", "tree", "wide")
                        .map(family -> withWaitsAndRemoteWork(family, 100))
                        .toList());
        return problems;
    }

    /** Every third operator waits five times as long as it works, and a remote tuple costs a fifth of the median work. */
    static Problem withWaitsAndRemoteWork(String family, int vertices) {
        Problem problem =
                Generator.of(family).vertices(vertices).contention(true).generate();
        double[] work = problem.applications().stream()
                .flatMap(application -> application.operators().stream())
                .mapToDouble(Operator::work)
                .sorted()
                .toArray();
        for (Application application : problem.applications()) {
            for (int at = 1; at < application.operators().size(); at += 3) {
                Operator operator = application.operators().get(at);
                problem = problem.withOperator(
                        application.id(),
                        operator.id(),
                        waiting -> waiting.wait(5 * operator.work()).concurrency(8));
            }
        }
        return problem.toBuilder()
                .cluster(problem.cluster().toBuilder()
                        .remoteWorkPerTuple(work[work.length / 2] / 5)
                        .build())
                .build();
    }

    /** The model's mean latency over the simulator's, less 1, with the rates scaled to a strain. */
    static double error(Problem problem, Placement placement, double load) {
        return sample("", load, atLoad(problem, placement, load), placement).error();
    }

    private void study(String name, List<Problem> problems) {
        List<Sample> samples = new ArrayList<>();
        List<Boolean> pairs = new ArrayList<>();
        for (Problem problem : problems) {
            List<Placement> placements = ALGORITHMS.stream()
                    .map(algorithm -> Slackline.place(
                                    problem, Options.iterations(20).withAlgorithm(algorithm))
                            .placement())
                    .toList();
            for (double load : LOADS) {
                Problem common = atLoad(problem, placements.get(0), load);
                List<Sample> rivals = new ArrayList<>();
                for (int k = 0; k < placements.size(); k++) {
                    Placement placement = placements.get(k);
                    String label = name + " under " + ALGORITHMS.get(k);
                    Sample own = sample(label, load, atLoad(problem, placement, load), placement);
                    samples.add(own);
                    if (strain(common, placement) <= MOST_STRAIN) {
                        rivals.add(k == 0 ? own : sample(label, load, common, placement));
                    }
                }
                pairs.addAll(rankedAlike(rivals));
            }
        }
        printRow(name, samples, Sample::error, pairs);
        all.addAll(samples);
        allPairs.addAll(pairs);
    }

    /** For each pair that the simulator tells apart, whether the model has it in the same order. */
    private static List<Boolean> rankedAlike(List<Sample> rivals) {
        List<Boolean> pairs = new ArrayList<>();
        for (Sample faster : rivals) {
            for (Sample slower : rivals) {
                if (faster.simulated() * (1 + TIE) < slower.simulated()) {
                    pairs.add(faster.model() < slower.model());
                }
            }
        }
        return pairs;
    }

    private static Sample sample(String name, double load, Problem problem, Placement placement) {
        double seconds = 10
                / problem.applications().stream()
                        .mapToDouble(ModelStudy::offered)
                        .sum();
        long events = simulate(problem, placement, seconds).events();
        while (events < EVENTS_PER_RUN / 50) {
            seconds *= 4;
            events = simulate(problem, placement, seconds).events();
        }
        Simulation simulation = simulate(problem, placement, seconds * EVENTS_PER_RUN / (double) events);
        return new Sample(
                name,
                load,
                Slackline.evaluate(problem, placement).meanLatency(),
                Slackline.evaluate(problem.toBuilder().contention(false).build(), placement)
                        .meanLatency(),
                simulation.applications().stream()
                        .mapToDouble(ApplicationFigures::meanLatency)
                        .sum());
    }

    private static Simulation simulate(Problem problem, Placement placement, double seconds) {
        Duration duration = Duration.ofNanos((long) (seconds * 1e9));
        return Simulator.run(
                problem,
                placement,
                Scenario.builder()
                        .duration(duration)
                        .warmUp(duration.dividedBy(10))
                        .build());
    }

    /** Scales all rates so that the busiest thread, node or wire of a placement is used to the given share. */
    private static Problem atLoad(Problem problem, Placement placement, double load) {
        double factor = load / strain(problem, placement);
        Problem scaled = problem;
        for (Application application : problem.applications()) {
            for (Operator operator : application.operators()) {
                if (operator.rate() > 0) {
                    scaled = scaled.withOperator(
                            application.id(), operator.id(), op -> op.rate(operator.rate() * factor));
                }
            }
        }
        return scaled;
    }

    private static double strain(Problem problem, Placement placement) {
        return Slackline.evaluate(problem, placement).strain();
    }

    private static double offered(Application application) {
        return application.operators().stream().mapToDouble(Operator::rate).sum();
    }

    private static void printRow(
            String name, List<Sample> samples, ToDoubleFunction<Sample> error, List<Boolean> pairs) {
        StringBuilder row = new StringBuilder("| " + name + " |");
        for (double load : LOADS) {
            List<Sample> atLoad =
                    samples.stream().filter(sample -> sample.load() == load).toList();
            double size = median(atLoad, sample -> Math.abs(error.applyAsDouble(sample)));
            row.append(String.format(
                    Locale.ROOT, " %.0f%% (%+d%%) |", 100 * size, Math.round(100 * median(atLoad, error))));
        }
        long alike = pairs.stream().filter(pair -> pair).count();
        System.out.println(row + (pairs.isEmpty() ? "" : " " + alike + " of " + pairs.size()) + " |");
    }

    private static double median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
        double[] values = samples.stream().mapToDouble(figure).toArray();
        Arrays.sort(values);
        return (values[values.length / 2] + values[(values.length - 1) / 2]) / 2;
    }
}
