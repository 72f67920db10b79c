package dev.slackline.cli.report;

import dev.slackline.ApplicationResult;
import dev.slackline.Evaluator;
import dev.slackline.InstanceResult;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.cli.text.ResultTables;
import dev.slackline.cli.text.Text;
import dev.slackline.cli.text.Units;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * The boxes and arrows of a placement's graph, for the page to lay out. A box is an instance while they are few, and an
 * operator otherwise. The limits keep the page under 5 MB whatever the problem.
 */
final class GraphData {
    private static final int MOST_INSTANCE_BOXES = 48;
    private static final int MOST_BOXES = 12_000;
    private static final int MOST_ARROWS = 60_000;
    private static final int MOST_LABEL_CHARACTERS = 80;

    private static final class Box {
        final int index;
        final int application;
        final String label;
        final Map<Integer, Integer> instancesByNode = new TreeMap<>();
        double start = Double.POSITIVE_INFINITY;
        double slack = Double.POSITIVE_INFINITY;
        boolean critical;

        Box(int index, int application, String label) {
            this.index = index;
            this.application = application;
            this.label = label;
        }

        List<Object> toJson() {
            List<List<Integer>> shares = instancesByNode.entrySet().stream()
                    .map(share -> List.of(share.getKey(), share.getValue()))
                    .toList();
            return List.of(label, application, shares, critical ? 1 : 0, (float) start, (float) slack);
        }
    }

    private final Problem problem;
    private final Result result;
    private final ResultTables names;
    private final List<InstanceResult> instances;
    private final boolean showsInstances;
    private final Map<String, Integer> nodeIndex = new HashMap<>();
    private final Map<String, Integer> applicationIndex = new HashMap<>();
    private final Set<Instance> critical = new HashSet<>();
    private final Map<Instance, Box> boxes = new LinkedHashMap<>();
    private final Set<List<Integer>> pathArrows = new LinkedHashSet<>();
    private final Set<List<Integer>> arrows = new LinkedHashSet<>();
    private final Set<List<Integer>> feedback = new LinkedHashSet<>();
    private boolean truncated;

    GraphData(Problem problem, Result result, ResultTables names) {
        this.problem = problem;
        this.result = result;
        this.names = names;
        instances = result.instances();
        showsInstances = instances.size() <= MOST_INSTANCE_BOXES;
        result.nodes().forEach(node -> nodeIndex.put(node.id(), nodeIndex.size()));
        result.applications().forEach(application -> critical.addAll(application.criticalPath()));
        addBoxes();
        for (ApplicationResult application : result.applications()) {
            List<Instance> path = application.criticalPath();
            for (int step = 1; step < path.size(); step++) {
                join(pathArrows, path.get(step - 1), path.get(step));
            }
        }
        if (showsInstances) {
            addEdges();
        }
        problem.applications().forEach(this::addStreams);
    }

    static String label(String name) {
        return Text.shorten(ControlCharacters.spellOut(name), MOST_LABEL_CHARACTERS);
    }

    private Instance keyOf(Instance instance) {
        return showsInstances ? instance : Instance.of(instance.application(), instance.operator(), 0);
    }

    private void addBoxes() {
        result.applications().forEach(application -> applicationIndex.put(application.id(), applicationIndex.size()));
        for (InstanceResult placed : instances) {
            Instance key = keyOf(placed.instance());
            if (boxes.size() == MOST_BOXES && !boxes.containsKey(key)) {
                truncated = true;
                continue;
            }
            Box box = boxes.computeIfAbsent(
                    key,
                    unused -> new Box(
                            boxes.size(),
                            Objects.requireNonNull(applicationIndex.get(key.application())),
                            label(showsInstances ? names.nameInApplication(key) : key.operator())));
            box.instancesByNode.merge(nodeOf(placed), 1, Integer::sum);
            box.start = Math.min(box.start, placed.start());
            box.slack = Math.min(box.slack, placed.slack());
            box.critical |= critical.contains(placed.instance());
        }
    }

    private int nodeOf(InstanceResult placed) {
        return Objects.requireNonNull(nodeIndex.get(placed.node()));
    }

    private void addEdges() {
        Evaluator graph = Slackline.evaluator(problem, result.placement());
        for (int vertex = 0; vertex < graph.vertexCount(); vertex++) {
            Instance from = graph.instance(vertex);
            graph.forEachChild(vertex, child -> join(arrows, from, graph.instance(child)));
        }
    }

    private void addStreams(Application application) {
        for (Stream stream : application.streams()) {
            if (stream.feedback() || !showsInstances) {
                join(
                        stream.feedback() ? feedback : arrows,
                        Instance.of(application.id(), stream.from(), 0),
                        Instance.of(application.id(), stream.to(), 0));
            }
        }
    }

    private void join(Set<List<Integer>> kind, Instance from, Instance to) {
        Box source = boxes.get(keyOf(from));
        Box target = boxes.get(keyOf(to));
        if (source == null || target == null || kind.size() == MOST_ARROWS) {
            truncated = true;
        } else if (source != target) {
            kind.add(List.of(source.index, target.index));
        }
    }

    String caption() {
        return (showsInstances ? "Instances" : "Operators") + " flow from left to right, coloured by node."
                + " The critical path is bold."
                + (arrows.containsAll(pathArrows) ? "" : " Where it is dashed or broken, a task waits for its node.")
                + (feedback.isEmpty() ? "" : " Thin dashes are feedback.")
                + (truncated
                        ? " Only the first " + Units.number(MOST_BOXES) + " operators and " + Units.number(MOST_ARROWS)
                                + " streams are drawn."
                        : "");
    }

    Json graph() {
        List<List<Object>> applications = result.applications().stream()
                .limit(MOST_BOXES)
                .map(application -> List.<Object>of(label(application.id()), (float) application.latency()))
                .toList();
        return new Json()
                .with("applications", applications)
                .with("worstFirst", worstFirst())
                .with("boxes", boxes.values().stream().map(Box::toJson).toList())
                .with("arrows", List.copyOf(arrows))
                .with("pathArrows", List.copyOf(pathArrows))
                .with("feedback", List.copyOf(feedback));
    }

    /** The drawn applications by number. The first is the one that the headline names. */
    private List<Integer> worstFirst() {
        return names.worstFirst().stream()
                .map(application -> Objects.requireNonNull(applicationIndex.get(application.id())))
                .filter(index -> index < MOST_BOXES)
                .toList();
    }

    String tasksLeftOut() {
        return instances.size() > MOST_BOXES
                ? " Only the longest " + Units.number(MOST_BOXES) + " tasks are drawn."
                : "";
    }

    /** The bars of a Gantt chart: the longest, if there are too many. */
    List<List<Object>> tasks() {
        List<InstanceResult> longestFirst = new ArrayList<>(instances);
        longestFirst.sort((a, b) -> Double.compare(b.finish() - b.start(), a.finish() - a.start()));
        return longestFirst.stream()
                .limit(MOST_BOXES)
                .map(task -> List.<Object>of(
                        label(names.name(task.instance())),
                        nodeOf(task),
                        (float) task.start(),
                        (float) task.finish(),
                        critical.contains(task.instance()) ? 1 : 0))
                .toList();
    }
}
