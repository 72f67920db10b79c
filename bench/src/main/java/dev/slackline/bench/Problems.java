package dev.slackline.bench;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a suite's {@code problem} parameter: {@code FAMILY:VERTICES:NODES[:contention]}, or the path of a file. */
public final class Problems {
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

    private static final Pattern GENERATED = Pattern.compile("([a-z-]+):(\\d{1,9}):(\\d{1,9})(:contention)?");

    private Problems() {}

    public static Problem load(String name) {
        Matcher parts = GENERATED.matcher(name);
        if (!parts.matches()) {
            return ProblemFiles.read(Path.of(name));
        }
        int vertices = Integer.parseInt(parts.group(2));
        int nodes = Integer.parseInt(parts.group(3));
        if (parts.group(1).equals("tasks")) {
            return DenseTasks.generate(vertices, nodes);
        }
        return Generator.of(parts.group(1))
                .vertices(vertices)
                .nodes(nodes)
                .contention(parts.group(4) != null)
                .generate();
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
