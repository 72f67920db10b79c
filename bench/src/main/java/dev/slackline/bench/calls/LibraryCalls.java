package dev.slackline.bench.calls;

import dev.slackline.Budget;
import dev.slackline.InstanceResult;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Sizing;
import dev.slackline.Slackline;
import dev.slackline.datasets.CounterFiles;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.datasets.TextFiles;
import dev.slackline.model.Counters;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Times each entry point on the {@code fleet.json} of a folder, after one call without a search. It leaves a result and counters there
 * for the commands, and prints a node that is in use, and then a line for each call.
 */
public final class LibraryCalls {
    private static final Options ONE_SECOND = Options.within(Duration.ofSeconds(1));
    private static final Options PRICED = ONE_SECOND.withObjective(Objective.parse("cost,nodesUsed"));

    private LibraryCalls() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Problem problem = ProblemFiles.read(folder.resolve("fleet.json"));
        Placement running = writeFiles(problem, folder);
        String node = running.assignments().values().iterator().next();
        Problem drained = problem.withNode(node, lost -> lost.draining(true));
        List<Counters> counters = CounterFiles.read(folder.resolve("counters.csv"));
        System.out.println(node);

        time("Slackline.place", ONE_SECOND, options -> Slackline.place(problem, options));
        time(
                "Slackline.replan",
                ONE_SECOND,
                options -> Slackline.replan(drained, running, options, Budget.unlimited()));
        time("Slackline.evaluate", ONE_SECOND, options -> Slackline.evaluate(problem, running));
        time(
                "Slackline.evaluator",
                ONE_SECOND,
                options -> Slackline.evaluator(problem, running).figures());
        time(
                "Slackline.explain",
                ONE_SECOND,
                options ->
                        Slackline.explain(problem, running, Objective.LATENCY).limits());
        Placement target = Slackline.replan(drained, running, Options.iterations(0), Budget.unlimited())
                .placement();
        time("Slackline.moves", ONE_SECOND, options -> Slackline.moves(drained, running, target));
        time("Slackline.size", PRICED, options -> Slackline.size(problem, Sizing.forLoad(1), options));
        time("Slackline.capacity", ONE_SECOND, options -> Slackline.capacity(problem, options));
        time("Slackline.measure", ONE_SECOND, options -> Slackline.measure(problem, counters));
        time(
                "Controller.step",
                ONE_SECOND,
                options -> Controller.builder("slackline")
                        .options(options)
                        .build()
                        .step(Observation.builder(0, drained, running).build()));
    }

    private static Placement writeFiles(Problem problem, Path folder) throws IOException {
        Result result = Slackline.place(problem, Options.iterations(1));
        TextFiles.write(folder.resolve("result.json"), out -> ResultFiles.write(result, out));
        List<String> rows = new ArrayList<>(
                List.of("application,operator,instance,node,seconds,tuplesIn,tuplesOut,bytesOut,busySeconds"));
        for (InstanceResult row : result.instances()) {
            Instance name = row.instance();
            long tuples = Math.round(60 * row.rate());
            rows.add(name.application() + "," + name.operator() + "," + name.index() + "," + row.node() + ",60,"
                    + tuples + "," + tuples + "," + 100 * tuples + "," + 60 * row.busy());
        }
        Files.write(folder.resolve("counters.csv"), rows);
        return result.placement();
    }

    private static void time(String name, Options options, Consumer<Options> call) {
        call.accept(options.withoutSearch());
        List<MemoryPoolMXBean> heap = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .toList();
        System.gc();
        heap.forEach(MemoryPoolMXBean::resetPeakUsage);
        long began = System.nanoTime();
        call.accept(options);
        double seconds = (double) (System.nanoTime() - began) / 1e9;
        long bytes =
                heap.stream().mapToLong(pool -> pool.getPeakUsage().getUsed()).sum();
        System.out.println(name + "\t" + seconds + "\t" + (bytes >> 20));
    }
}
