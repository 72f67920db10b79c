package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Timeline;
import dev.slackline.internal.util.CompensatedSums;
import java.util.stream.IntStream;

/** By how much each application misses its maxLatency and its minThroughput, and the sums of that. */
final class ServiceLevels {
    final Overflows throughput;

    private final Overflows latency;
    private final Graph graph;
    private final Loads loads;
    private final Timeline timeline;

    /** One rule's overflows. A price replaces some of them and reads the sum, which leaves them as they were. */
    static final class Overflows {
        /** The applications that the rule limits. */
        final int[] applications;

        private final double[] overflow;
        private final CompensatedSums sum = new CompensatedSums(1);
        private int violations;
        private int replacedViolations;
        private double removed;
        private double added;

        private Overflows(int[] applications, int applicationCount) {
            this.applications = applications;
            overflow = new double[applicationCount];
        }

        boolean isViolated(int application) {
            return overflow[application] > 0;
        }

        /** At most once for each application in a price. */
        void replace(int application, double newOverflow) {
            replacedViolations += isViolated(application) ? 1 : 0;
            removed += overflow[application];
            added += newOverflow;
        }

        /** The sum with the replacements, which are then forgotten. Exactly 0 if no application overflows. */
        double takeSum() {
            double kept = replacedViolations == violations ? 0 : Math.max(Double.MIN_NORMAL, sum.with(0, -removed));
            double total = kept + added;
            replacedViolations = 0;
            removed = 0;
            added = 0;
            return total;
        }

        private void clear() {
            sum.clear();
            violations = 0;
        }

        private void add(int application, double amount) {
            overflow[application] = amount;
            if (amount > 0) {
                sum.add(0, amount);
                violations++;
            }
        }
    }

    ServiceLevels(Timeline timeline) {
        this.timeline = timeline;
        graph = timeline.graph;
        loads = timeline.loads;
        int count = graph.applicationCount;
        latency = new Overflows(
                IntStream.range(0, count)
                        .filter(a -> Double.isFinite(graph.maxLatency[a]))
                        .toArray(),
                count);
        throughput = new Overflows(
                IntStream.range(0, count)
                        .filter(a -> graph.minThroughput[a] > 0)
                        .toArray(),
                count);
    }

    /** Reads the placement as it stands, whose starts must be repaired, and writes both rules' excess into a score. */
    void update(Score score) {
        latency.clear();
        for (int application : latency.applications) {
            latency.add(application, latencyOverflow(application, timeline.latencyOf(application)));
        }
        throughput.clear();
        for (int application : throughput.applications) {
            throughput.add(application, throughputOverflow(application, loads.strains.ofApplication(application)));
        }
        write(score);
    }

    /** Writes both rules' excess, with what was replaced, into a score. */
    void write(Score score) {
        if (latency.applications.length + throughput.applications.length > 0) {
            score.excess[Rule.MAX_LATENCY.rank] = latency.takeSum();
            score.excess[Rule.MIN_THROUGHPUT.rank] = throughput.takeSum();
        }
    }

    void replaceLatency(int application, double seconds) {
        if (latency.applications.length > 0) {
            latency.replace(application, latencyOverflow(application, seconds));
        }
    }

    private double latencyOverflow(int application, double seconds) {
        return Rule.overflow(seconds, graph.maxLatency[application]);
    }

    double throughputOverflow(int application, double strain) {
        return Rule.overflow(graph.minThroughput[application], loads.strains.maxThroughput(application, strain));
    }
}
