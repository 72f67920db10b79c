package dev.slackline.datasets.generator;

import dev.slackline.datasets.generator.Topology.Arc;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Instance;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Gives generated topologies their costs and a cluster, so that they fit. Rates are scaled to fill a part of the cores. No
 * thread is too busy for the slowest node, which also keeps each small enough to pack. Tuples shrink if a worst-fit placement
 * would otherwise overload a network card. Written figures are rounded down, which only adds room.
 */
final class StreamGenerator {
    private static final double[] SPEEDS = {1.6, 1, 0.7};
    private static final double[] IDLE_WATTS = {110, 70, 45};
    private static final double[] FULL_WATTS = {260, 170, 110};
    private static final int CORES = 4;
    private static final double BANDWIDTH = 1.25e8;
    private static final double MAX_UTILIZATION = 0.8;

    /** At speed 1; on the slowest node this is just under {@link #MAX_UTILIZATION}. */
    private static final double BUSIEST_THREAD = 0.55;

    private final Rng rng;
    private final int nodes;
    private final List<List<OperatorDraft>> applications = new ArrayList<>();
    private final List<OperatorDraft> stages = new ArrayList<>();

    /** An operator. Its rate and bytes are those of one instance. */
    private static final class OperatorDraft {
        private final List<Input> inputs = new ArrayList<>();
        private String id = "";
        private int parallelism;
        private double work;
        private double rate;
        private double bytesIn;
        private double bytesOut;
    }

    private record Input(OperatorDraft from, Arc arc, double size) {}

    /** A node while instances are assigned to it. */
    private static final class Bin {
        private int number;
        private double freeWork;
        private double bytesIn;
        private double bytesOut;
    }

    /** Takes the part of the cluster's usable cores to fill, which is at most 0.75. */
    StreamGenerator(Rng rng, List<Topology> topologies, int nodes, double fill) {
        this.rng = rng;
        this.nodes = nodes;
        topologies.forEach(topology -> applications.add(draw(topology)));
        applications.forEach(stages::addAll);
        scaleRates(fill);
    }

    private List<OperatorDraft> draw(Topology topology) {
        List<OperatorDraft> drawn = new ArrayList<>();
        int[] names = rng.permutation(topology.size());
        for (int operator = 0; operator < topology.size(); operator++) {
            OperatorDraft stage = new OperatorDraft();
            stage.id = "v" + names[operator];
            stage.parallelism = topology.parallelism().get(operator);
            stage.work = rng.logNormal(4e-4, 0.6);
            drawn.add(stage);
        }
        for (Arc arc : topology.arcs()) {
            drawn.get(arc.to()).inputs.add(new Input(drawn.get(arc.from()), arc, rng.logNormal(4000, 1)));
        }
        for (OperatorDraft stage : drawn) {
            // Shares make an instance's rate the mean of its senders', so that rates neither explode nor fade.
            stage.rate = stage.inputs.isEmpty() ? rng.between(0.5, 1.5) : 0;
            stage.inputs.forEach(input -> stage.rate += input.from().rate / stage.inputs.size());
        }
        return drawn;
    }

    private static double capacity(int node) {
        return SPEEDS[node % SPEEDS.length] * CORES * MAX_UTILIZATION;
    }

    private void scaleRates(double fill) {
        double capacity = 0;
        for (int node = 0; node < nodes; node++) {
            capacity += capacity(node);
        }
        double load = 0;
        long instances = 0;
        for (OperatorDraft stage : stages) {
            load += stage.parallelism * stage.rate * stage.work;
            instances += stage.parallelism;
        }
        double scale = Math.min(fill * capacity, BUSIEST_THREAD * instances) / load;
        for (OperatorDraft stage : stages) {
            stage.rate *= scale;
            stage.work = Math.min(stage.work, BUSIEST_THREAD / stage.rate);
            for (Input input : stage.inputs) {
                double bytes = input.from().rate / stage.inputs.size() * input.size();
                stage.bytesIn += bytes;
                input.from().bytesOut += bytes * stage.parallelism / input.from().parallelism;
            }
        }
    }

    Generated build(Problem.Builder problem, String family) {
        Placement.Builder placement = Placement.builder();
        PriorityQueue<Bin> roomiest = emptyBins();
        double mostBytes = 0;
        for (int k = 0; k < applications.size(); k++) {
            for (OperatorDraft stage : applications.get(k)) {
                for (int instance = 0; instance < stage.parallelism; instance++) {
                    Bin bin = roomiest.remove();
                    bin.freeWork -= stage.rate * stage.work;
                    bin.bytesIn += stage.bytesIn;
                    bin.bytesOut += stage.bytesOut;
                    mostBytes = Math.max(mostBytes, Math.max(bin.bytesIn, bin.bytesOut));
                    placement.assign(Instance.of(name(family, k), stage.id, instance), "n" + bin.number);
                    roomiest.add(bin);
                }
            }
        }
        double shrink = Math.min(1, BANDWIDTH / mostBytes);
        for (int k = 0; k < applications.size(); k++) {
            problem.application(application(name(family, k), applications.get(k), shrink));
        }
        return new Generated(problem.cluster(cluster()).build(), placement.build());
    }

    private PriorityQueue<Bin> emptyBins() {
        PriorityQueue<Bin> bins = new PriorityQueue<>(
                Comparator.<Bin>comparingDouble(bin -> -bin.freeWork).thenComparingInt(bin -> bin.number));
        for (int node = 0; node < nodes; node++) {
            Bin bin = new Bin();
            bin.number = node;
            bin.freeWork = capacity(node);
            bins.add(bin);
        }
        return bins;
    }

    private static String name(String family, int application) {
        return family.equals("tenants") ? "app" + application : family;
    }

    private Application application(String id, List<OperatorDraft> own, double shrink) {
        List<Operator> operators = new ArrayList<>();
        List<Stream> streams = new ArrayList<>();
        for (OperatorDraft stage : own) {
            operators.add(Operator.builder(stage.id)
                    .parallelism(stage.parallelism)
                    .work(Rounding.down(stage.work))
                    .rate(stage.inputs.isEmpty() ? Rounding.down(stage.rate * stage.parallelism) : 0)
                    .build());
            for (Input input : stage.inputs) {
                streams.add(Stream.builder(input.from().id, stage.id)
                        .size(Math.floor(input.size() * shrink))
                        .share((double) stage.parallelism / input.from().parallelism / stage.inputs.size())
                        .grouping(input.arc().grouping())
                        .build());
            }
        }
        return Application.builder(id)
                .operators(rng.shuffled(operators))
                .streams(rng.shuffled(streams))
                .build();
    }

    private Cluster cluster() {
        int racks = Math.max(1, Math.min(nodes / 8, Math.max(8, nodes / 32)));
        Cluster.Builder cluster =
                Cluster.builder().maxUtilization(MAX_UTILIZATION).latency(0.001).crossRackLatency(0.002);
        for (int number = 0; number < nodes; number++) {
            int kind = number % SPEEDS.length;
            String rack = "r" + number * racks / nodes;
            cluster.node(
                    "n" + number,
                    node -> node.speed(SPEEDS[kind])
                            .cores(CORES)
                            .bandwidth(BANDWIDTH)
                            .rack(rack)
                            .idlePower(IDLE_WATTS[kind])
                            .maxPower(FULL_WATTS[kind]));
        }
        return cluster.build();
    }
}
