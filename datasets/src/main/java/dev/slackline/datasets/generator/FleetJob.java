package dev.slackline.datasets.generator;

import dev.slackline.datasets.generator.JobTemplate.Input;
import dev.slackline.datasets.generator.JobTemplate.Step;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A job drawn from a template, with an exact number of instances. Parallelism follows the load, as an autoscaler sets it. */
final class FleetJob {
    static final String MEMORY = "memory";
    static final String DISK = "disk";

    private static final double COST_SIGMA = 0.4;
    private static final double SPREAD_RULE_CHANCE = 0.13;
    private static final double SKEW_CHANCE = 0.6;
    private static final double STATEFUL_MEGABYTES = 768;

    final String id;
    final List<Stage> stages = new ArrayList<>();
    final List<Edge> edges = new ArrayList<>();

    /** Stages that forward streams join. They have one parallelism, and their instances of one index are a lane. */
    final List<List<Stage>> chains = new ArrayList<>();

    /** The label of the gateway that its source needs. */
    final Optional<String> site;

    private final Rng rng;
    private final double sourceRate;

    /** An operator. Rates are for each tuple a second from a source. */
    static final class Stage {
        final Step step;
        final double work;
        final double disk;
        int parallelism = 1;

        /** 0 without a spread rule. */
        int maxPerNode;

        private double rate;
        private double[] instanceRates = {};

        private Stage(Step step, Rng rng) {
            this.step = step;
            work = Rounding.down(rng.logNormal(step.work(), COST_SIGMA));
            disk = 1 + rng.below(20);
        }

        /** The spread rule on machines of {@code scale} times the usual size. */
        int limit(double scale) {
            return maxPerNode == 0 ? parallelism : (int) Math.min(parallelism, Math.ceil(maxPerNode * scale));
        }
    }

    /** A stream. */
    static final class Edge {
        final Stage from;
        final Stage to;
        final Grouping grouping;
        private final double size;
        private final boolean feedback;
        private double[] weights = {};
        private double weightSum;

        private Edge(Stage from, Stage to, Grouping grouping, double size, boolean feedback) {
            this.from = from;
            this.to = to;
            this.grouping = grouping;
            this.size = size;
            this.feedback = feedback;
        }

        /** The part of the stream that one receiver gets. */
        double fraction(int receiver) {
            if (grouping == Grouping.FORWARD) {
                return from.instanceRates[receiver] / from.rate;
            }
            return weights.length == 0 ? 1.0 / to.parallelism : weights[receiver] / weightSum;
        }

        private double rate() {
            return from.rate * from.step.selectivity();
        }
    }

    /** With fewer instances than steps, the job is the first steps alone. */
    FleetJob(Rng rng, String id, JobTemplate template, int instances, Optional<String> site) {
        this.rng = rng;
        this.id = id;
        this.site = site;
        template.steps().stream().limit(instances).forEach(this::addStage);
        setParallelism(instances - stages.size());
        Stage last = stages.get(stages.size() - 1);
        if (last.step.id().equals(JobTemplate.ACKER)) {
            edges.add(new Edge(last, stages.get(0), Grouping.FIELDS, 30, true));
        }
        stages.forEach(this::divideRate);
        double busiest = 0;
        for (Stage stage : stages) {
            busiest = Math.max(
                    busiest,
                    stage.work * Arrays.stream(stage.instanceRates).max().orElseThrow());
            if (site.isEmpty() && stage.parallelism > 1 && rng.chance(SPREAD_RULE_CHANCE)) {
                stage.maxPerNode = Math.floorDiv(stage.parallelism - 1, 2 + rng.below(3)) + 1;
            }
        }
        if (site.isPresent()) {
            // The whole first chain runs on the gateway, and takes no more than three such threads would.
            busiest = Math.max(
                    busiest,
                    chains.get(0).stream()
                                    .mapToDouble(stage -> stage.rate * stage.work)
                                    .sum()
                            / 3);
        }
        // Under 0.48, which is the most that a thread may take of the slowest machine.
        sourceRate = Rounding.down(rng.between(0.18, 0.42) / busiest);
    }

    private void addStage(Step step) {
        Stage stage = new Stage(step, rng);
        stage.rate = step.inputs().isEmpty() ? 1 : 0;
        List<Stage> chain = new ArrayList<>();
        for (Input input : step.inputs()) {
            Stage from = stages.get(input.from());
            Edge edge =
                    new Edge(from, stage, input.grouping(), Math.ceil(rng.logNormal(input.size(), COST_SIGMA)), false);
            edges.add(edge);
            stage.rate += edge.rate();
            if (input.grouping() == Grouping.FORWARD) {
                chain = chains.stream()
                        .filter(other -> other.contains(from))
                        .findFirst()
                        .orElseThrow();
            }
        }
        if (chain.isEmpty()) {
            chains.add(chain);
        }
        chain.add(stage);
        stages.add(stage);
    }

    /** Widens the chain with the busiest thread, again and again. Every template has a chain of one stage for the rest. */
    private void setParallelism(int extra) {
        List<List<Stage>> growing = new ArrayList<>(chains);
        growing.removeIf(chain -> chain.get(0).step.inputs().stream().anyMatch(in -> in.grouping() == Grouping.GLOBAL));
        for (int left = extra; left > 0; ) {
            List<Stage> busiest = growing.stream()
                    .max(Comparator.comparingDouble(FleetJob::busiestThread))
                    .orElseThrow();
            if (busiest.size() > left) {
                growing.remove(busiest);
            } else {
                busiest.forEach(stage -> stage.parallelism++);
                left -= busiest.size();
            }
        }
    }

    private static double busiestThread(List<Stage> chain) {
        return chain.stream()
                .mapToDouble(stage -> stage.rate * stage.work / stage.parallelism)
                .max()
                .orElseThrow();
    }

    private void divideRate(Stage stage) {
        stage.instanceRates = new double[stage.parallelism];
        Arrays.fill(stage.instanceRates, stage.step.inputs().isEmpty() ? 1.0 / stage.parallelism : 0);
        for (Edge edge : edges) {
            if (edge.to.equals(stage) && !edge.feedback) {
                boolean keyed =
                        edge.grouping == Grouping.FIELDS && !stage.step.id().equals(JobTemplate.ACKER);
                if (keyed && stage.parallelism > 1 && rng.chance(SKEW_CHANCE)) {
                    // Hot keys: the receiver of rank r gets 1 + 0.8 / r.
                    edge.weights = Arrays.stream(rng.permutation(stage.parallelism))
                            .mapToDouble(rank -> Rounding.down(1 + 0.8 / (rank + 1)))
                            .toArray();
                    edge.weightSum = Arrays.stream(edge.weights).sum();
                }
                for (int index = 0; index < stage.parallelism; index++) {
                    stage.instanceRates[index] += edge.rate() * edge.fraction(index);
                }
            }
        }
    }

    /** The cores of speed 1 that an instance uses. */
    double busy(Stage stage, int index) {
        return sourceRate * stage.instanceRates[index] * stage.work;
    }

    /** The bytes a second that one sender puts into a stream. */
    double bytes(Edge edge, int sender) {
        return sourceRate * edge.from.instanceRates[sender] * edge.from.step.selectivity() * edge.size;
    }

    Application application(double scale, boolean withDisk) {
        Application.Builder application = Application.builder(id);
        for (Stage stage : stages) {
            Step step = stage.step;
            Operator.Builder operator = Operator.builder(step.id())
                    .parallelism(stage.parallelism)
                    .work(stage.work)
                    .selectivity(step.selectivity())
                    .demand(MEMORY, step.memory())
                    .state(step.memory() < STATEFUL_MEGABYTES ? 0 : step.memory() / 2 * (1 << 20));
            if (step.inputs().isEmpty()) {
                operator.rate(sourceRate);
                site.ifPresent(operator::requires);
            }
            if (withDisk) {
                operator.demand(DISK, stage.disk);
            }
            if (stage.limit(scale) < stage.parallelism) {
                operator.maxPerNode(stage.limit(scale));
            }
            application.operator(operator.build());
        }
        for (Edge edge : edges) {
            Stream.Builder stream = Stream.builder(edge.from.step.id(), edge.to.step.id())
                    .size(edge.size)
                    .grouping(edge.grouping)
                    .feedback(edge.feedback);
            application.stream((edge.weights.length == 0 ? stream : stream.weights(edge.weights)).build());
        }
        return application.build();
    }
}
