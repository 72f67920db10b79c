package dev.slackline.simulator;

import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Estimates the tuples of a run before it starts: those from outside, and at each operator those that its streams bring, up to
 * what it could process on the fastest node. Back-pressure keeps the rest from being made.
 */
final class Workload {
    /** Hours of work. */
    private static final double MOST_TUPLES = 1e11;

    /** A look evaluates the whole problem, and so costs at least as much as a thousand tuples. */
    private static final double MOST_LOOKS = MOST_TUPLES / 1000;

    private final double duration;
    private final double looks;
    private final double topSpeed;
    private double tuples;
    private double peakRate;
    private double mostAtOneOperator;
    private String busiest = "";

    /** One operator's tuples over the whole run. */
    private static final class Stage {
        final Operator operator;
        final List<Stream> outputs = new ArrayList<>();
        int inputsLeft;
        double rate;
        double rateSince;
        double offered;
        double received;

        Stage(Operator operator) {
            this.operator = operator;
            rate = operator.rate();
        }

        void changeRate(double time, double newRate) {
            offered += rate * (time - rateSince);
            rate = newRate;
            rateSince = time;
        }
    }

    /** Takes changes whose names are resolved, by time. */
    Workload(Problem problem, List<Change> changes, Scenario scenario) {
        duration = Scenario.seconds(scenario.duration());
        looks = scenario.isControlled() ? duration / Scenario.seconds(scenario.controlInterval()) : 0;
        topSpeed = problem.cluster().nodes().stream()
                .mapToDouble(Node::speed)
                .max()
                .orElse(1);
        Map<String, List<Change.Rate>> ratesByApplication = new HashMap<>();
        for (Change change : changes) {
            if (change instanceof Change.Rate rate && rate.time() < duration) {
                ratesByApplication
                        .computeIfAbsent(rate.application(), unused -> new ArrayList<>())
                        .add(rate);
            }
        }
        for (Application application : problem.applications()) {
            add(application, ratesByApplication.getOrDefault(application.id(), List.of()));
        }
    }

    double tuples() {
        return tuples;
    }

    void refuseIfEndless() {
        if (tuples > MOST_TUPLES) {
            throw refuse(
                    "%.3g s would take some %.0e tuples, most of them at %s, and the limit is %.0e; choose a shorter"
                            + " duration, or check the rates and selectivities",
                    duration, tuples, busiest, MOST_TUPLES);
        }
        // However short its burst, arrivals at such a rate could be too close together for the clock to advance.
        if (peakRate * duration > MOST_TUPLES) {
            throw refuse(
                    "%.3g tuples/s for %.3g s is more than the limit of %.0e tuples; choose a shorter duration",
                    peakRate, duration, MOST_TUPLES);
        }
        if (looks > MOST_LOOKS) {
            throw refuse(
                    "in %.3g s the controller would look %.0e times, and the limit is %.0e; choose a shorter duration or a"
                            + " longer control interval",
                    duration, looks, MOST_LOOKS);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static InvalidInputException refuse(String format, Object... figures) {
        return new InvalidInputException("simulation", String.format(Locale.ROOT, format, figures));
    }

    private void add(Application application, List<Change.Rate> rates) {
        Map<String, Stage> stages = new HashMap<>();
        application.operators().forEach(operator -> stages.put(operator.id(), new Stage(operator)));
        for (Change.Rate rate : rates) {
            stage(stages, rate.operator()).changeRate(rate.time(), rate.rate());
            peakRate = Math.max(peakRate, rate.rate());
        }
        for (Stream stream : application.streams()) {
            stage(stages, stream.from()).outputs.add(stream);
            stage(stages, stream.to()).inputsLeft += stream.feedback() ? 0 : 1;
        }
        // In topological order.
        ArrayDeque<Stage> ready = new ArrayDeque<>();
        stages.values().stream().filter(stage -> stage.inputsLeft == 0).forEach(ready::add);
        while (!ready.isEmpty()) {
            Stage stage = ready.remove();
            stage.changeRate(duration, 0);
            peakRate = Math.max(peakRate, stage.operator.rate());
            double most = duration * capacity(stage.operator);
            count(application, stage, stage.offered + Math.min(stage.received, most));
            double emitted = Math.min(stage.offered + stage.received, most) * stage.operator.selectivity();
            for (Stream stream : stage.outputs) {
                Stage receiver = stage(stages, stream.to());
                int copies = stream.grouping() == Grouping.ALL ? receiver.operator.parallelism() : 1;
                double sent = emitted * stream.share() * copies;
                if (stream.feedback()) {
                    count(application, stage, sent);
                } else {
                    receiver.received += sent;
                    if (--receiver.inputsLeft == 0) {
                        ready.add(receiver);
                    }
                }
            }
        }
    }

    private static Stage stage(Map<String, Stage> stages, String id) {
        return Objects.requireNonNull(stages.get(id));
    }

    /** Tuples a second, if every instance had a core of the node that suits it best. */
    private double capacity(Operator operator) {
        double service = operator.hasOnlyCosts() ? Double.POSITIVE_INFINITY : operator.work() / topSpeed;
        for (double cost : operator.costs().values()) {
            service = Math.min(service, cost);
        }
        return instances(operator) / Math.max(service, (service + operator.waitTime()) / operator.concurrency());
    }

    /** A controller may widen it. */
    private int instances(Operator operator) {
        return looks > 0 ? Math.max(operator.parallelism(), operator.maxParallelism()) : operator.parallelism();
    }

    private void count(Application application, Stage stage, double more) {
        tuples += more;
        if (more > mostAtOneOperator) {
            mostAtOneOperator = more;
            busiest = stage.operator + " of " + application;
        }
    }
}
