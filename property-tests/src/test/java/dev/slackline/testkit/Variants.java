package dev.slackline.testkit;

import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ReadOptions;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Changes a generated problem. Most changes edit its file, which reaches a field wherever it stands. */
final class Variants {
    /** The keys of {@code costs}, which are generated node ids. */
    static final String COSTS = "n[\\d-]+";

    private Variants() {}

    /** Changes each number whose key matches a pattern. */
    static Problem withNumbers(Problem problem, String keys, DoubleUnaryOperator change) {
        return read(Pattern.compile("(\"(?:" + keys + ")\": )([\\d.eE+-]+)")
                .matcher(Expect.json(problem))
                .replaceAll(field -> field.group(1) + change.applyAsDouble(Double.parseDouble(field.group(2)))));
    }

    /** The same problem with every time so many times longer, and every rate so many times lower. */
    static Problem slowedDown(Problem problem, double factor) {
        Problem longer = withNumbers(
                problem,
                "work|wait|remoteWorkPerTuple|remoteWorkPerByte|latency|crossRackLatency|maxLatency|" + COSTS,
                time -> time * factor);
        return withNumbers(longer, "rate|bandwidth|minThroughput", rate -> rate / factor);
    }

    /** The same problem in exclusive timing, without what has no meaning there. */
    static Problem exclusive(Problem problem) {
        return withNumbers(problem, "wait|remoteWorkPerTuple|remoteWorkPerByte", value -> 0).toBuilder()
                .timing(Timing.EXCLUSIVE)
                .build();
    }

    /** The same problem with ids that sort the other way, and its lists reversed. */
    static Problem renamedAndReversed(Problem problem) {
        Problem reversed = reordered(problem, Collections::reverse);
        return read(Pattern.compile("\"([aonr])(\\d+)")
                .matcher(Expect.json(reversed))
                .replaceAll(id -> "\"" + (99 - Integer.parseInt(id.group(2))) + "é" + id.group(1)));
    }

    /** The same nodes, in their order, in racks of {@code size}. Takes a cluster without rack links. */
    static Problem inRacksOf(Problem problem, int size) {
        List<Node> nodes = problem.cluster().members();
        return withNodes(
                problem,
                IntStream.range(0, nodes.size())
                        .mapToObj(k ->
                                nodes.get(k).toBuilder().rack("rack" + k / size).build())
                        .toList());
    }

    /** The same latencies without racks: far by default, and a link for each pair of nodes that shared a rack. */
    static Problem racksAsLinks(Problem problem) {
        Cluster given = problem.cluster();
        List<Node> nodes = given.members();
        Cluster.Builder cluster = given.toBuilder().latency(given.crossRackLatency());
        for (int k = 0; k < nodes.size(); k++) {
            for (Node other : nodes.subList(0, k)) {
                if (other.rack().equals(nodes.get(k).rack())) {
                    cluster.link(other.id(), nodes.get(k).id(), link -> link.latency(given.latency()));
                }
            }
        }
        return inRacksOf(problem.toBuilder().cluster(cluster.build()).build(), nodes.size());
    }

    /** The same service times on nodes of speed 1. Takes a problem without {@code costs} or remote work. */
    static Problem speedsAsCosts(Problem problem) {
        List<Node> nodes = problem.cluster().members();
        Problem costed = withOperators(problem, operator -> {
            Operator.Builder changed = operator.toBuilder();
            nodes.forEach(node -> changed.cost(node.id(), operator.work() / node.speed()));
            return changed.build();
        });
        return withNodes(
                costed,
                nodes.stream().map(node -> node.toBuilder().speed(1).build()).toList());
    }

    /** The same problem with its nodes, applications, operators and streams in another order. */
    static Problem shuffled(Problem problem, long seed) {
        Random random = new Random(seed);
        return reordered(problem, list -> Collections.shuffle(list, random));
    }

    /** Two copies in racks of their own. Takes a problem whose applications name no node and have no groups, without links. */
    static Problem twice(Problem problem) {
        Problem.Builder both = problem.toBuilder();
        for (Application job : problem.applications()) {
            Application.Builder twin = Application.builder(job.id() + "-twin")
                    .operators(job.operators())
                    .streams(job.streams());
            job.maxLatency().ifPresent(twin::maxLatency);
            job.minThroughput().ifPresent(twin::minThroughput);
            both.application(twin.build());
        }
        List<Node> nodes = new ArrayList<>();
        for (Node node : problem.cluster().members()) {
            List<Node> pair = node.toBuilder().count(2).build().members();
            nodes.add(pair.get(0));
            nodes.add(pair.get(1).toBuilder()
                    .rack(node.rack().orElse("") + "-twin")
                    .build());
        }
        return withNodes(both.build(), nodes);
    }

    static Problem withoutServiceLevels(Problem problem) {
        return problem.toBuilder()
                .applications(problem.applications().stream()
                        .map(job -> Application.builder(job.id())
                                .operators(job.operators())
                                .streams(job.streams())
                                .build())
                        .toList())
                .build();
    }

    static Problem withLoad(Problem problem, double factor) {
        return withNumbers(problem, "rate", rate -> rate * factor);
    }

    static Problem withOperators(Problem problem, UnaryOperator<Operator> change) {
        return problem.toBuilder()
                .applications(problem.applications().stream()
                        .map(job -> job.toBuilder()
                                .operators(job.operators().stream().map(change).toList())
                                .build())
                        .toList())
                .build();
    }

    static Problem withNodes(Problem problem, List<Node> nodes) {
        return problem.toBuilder()
                .cluster(problem.cluster().toBuilder().nodes(nodes).build())
                .build();
    }

    private static Problem reordered(Problem problem, Consumer<List<?>> reorder) {
        List<Application> applications = problem.applications().stream()
                .map(application -> application.toBuilder()
                        .operators(reordered(application.operators(), reorder))
                        .streams(reordered(application.streams(), reorder))
                        .build())
                .toList();
        return withNodes(
                problem.toBuilder()
                        .applications(reordered(applications, reorder))
                        .build(),
                reordered(problem.cluster().nodes(), reorder));
    }

    private static <T> List<T> reordered(List<T> list, Consumer<List<?>> reorder) {
        List<T> copy = new ArrayList<>(list);
        reorder.accept(copy);
        return copy;
    }

    private static Problem read(String json) {
        return ProblemFiles.read(
                new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)), "variant", ReadOptions.defaults());
    }
}
