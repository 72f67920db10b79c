package dev.slackline.bench;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Application;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a suite's {@code problem} parameter: {@code FAMILY:VERTICES[:NODES][:contention|:packing]}, or the path of a file. */
public final class Problems {
    public static final String FLEET = "fleet:2500";
    public static final String LARGE_FLEET = "fleet:8000";
    public static final String TINY = "layered:100:12";
    public static final String SMALLER = "layered:200:16";
    public static final String SMALL = "layered:1000:48";
    public static final String STANDARD = "layered:5000:128";
    public static final String LARGE = "layered:50000:128";
    public static final String CONTENDED = STANDARD + ":contention";
    public static final String TREE = "tree:5000:128";
    public static final String SERIES_PARALLEL = "series-parallel:5000:128";
    public static final String TENANTS = "tenants:5000:128";
    public static final String TASKS = "tasks:1000:16";

    private static final Pattern GENERATED =
            Pattern.compile("([a-z-]+):(\\d{1,9})(?::(\\d{1,9}))?(?::(contention|packing))?");

    private Problems() {}

    public static Problem load(String name) {
        Matcher parts = GENERATED.matcher(name);
        if (!parts.matches()) {
            return ProblemFiles.read(Path.of(name));
        }
        int vertices = Integer.parseInt(parts.group(2));
        if (parts.group(1).equals("tasks") && parts.group(3) != null) {
            return DenseTasks.generate(vertices, Integer.parseInt(parts.group(3)));
        }
        Generator generator = Generator.of(parts.group(1)).vertices(vertices);
        if (parts.group(3) != null) {
            generator.nodes(Integer.parseInt(parts.group(3)));
        }
        if ("contention".equals(parts.group(4))) {
            generator.contention(true);
        }
        return "packing".equals(parts.group(4)) ? packing(generator.generate()) : generator.generate();
    }

    /** Without streams' bytes and service levels: the part of a fleet that a linear model can state. */
    private static Problem packing(Problem problem) {
        Problem.Builder packing = Problem.builder().cluster(problem.cluster());
        for (Application application : problem.applications()) {
            packing.application(application.id(), copy -> {
                application.operators().forEach(copy::operator);
                application
                        .streams()
                        .forEach(
                                stream -> copy.stream(stream.toBuilder().size(0).build()));
                application.apart().forEach(copy::apart);
            });
        }
        return packing.build();
    }

    /** The problem as {@code heft} places it: like a search's placements, and unlike random ones, it has many near-critical paths. */
    static Evaluation placed(String name) {
        Graph graph = Terms.compile(load(name));
        return new Evaluation(graph).reset(Heft.place(graph, Deadline.never()));
    }

    static Placement firstPlacement(Problem problem) {
        return Slackline.place(problem, Options.iterations(0)).placement();
    }

    static Problem withoutFullestNode(Problem problem, Placement running) {
        Map<String, Integer> held = new TreeMap<>();
        running.assignments().values().forEach(node -> held.merge(node, 1, Integer::sum));
        String fullest =
                Collections.max(held.entrySet(), Map.Entry.comparingByValue()).getKey();
        return problem.withNode(fullest, node -> node.draining(true));
    }
}
