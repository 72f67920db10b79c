package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.model.Instance;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** How one application fares under a placement. Immutable and thread-safe. */
public final class ApplicationResult {
    private final String id;
    private final double latency;
    private final double meanLatency;
    private final double throughput;
    private final OptionalDouble maxThroughput;
    private final List<Instance> criticalPath;
    private final Optional<Bottleneck> bottleneck;

    ApplicationResult(Evaluation evaluation, int application) {
        Graph graph = evaluation.graph;
        id = graph.applicationId(application);
        latency = evaluation.timeline.latency(application);
        meanLatency = evaluation.meanLatency(application);
        double strain = evaluation.loads.strains.ofApplication(application);
        double most = evaluation.loads.strains.maxThroughput(application, strain);
        throughput = Math.min(graph.offered[application], most);
        maxThroughput = Double.isFinite(most) ? OptionalDouble.of(most) : OptionalDouble.empty();
        bottleneck = Bottleneck.of(evaluation.loads, application, strain);
        IntArrayList path = new IntArrayList();
        evaluation.timeline.criticalPath(application, path);
        criticalPath = path.intStream().mapToObj(graph::instance).toList();
    }

    /** The application's id. */
    public String id() {
        return id;
    }

    /** The latest finish among its instances, in seconds. */
    public double latency() {
        return latency;
    }

    /** The mean age in seconds of the tuples that leave its sinks, or 0 if none do. */
    public double meanLatency() {
        return meanLatency;
    }

    /** The tuples a second that it takes in: all that is offered, unless something is overloaded. */
    public double throughput() {
        return throughput;
    }

    /** The tuples a second at which its fullest thread, node or line would be saturated; absent without a rate or a load. */
    public OptionalDouble maxThroughput() {
        return maxThroughput;
    }

    /** One path that is as long as its latency, first instance first. */
    public List<Instance> criticalPath() {
        return criticalPath;
    }

    /** What saturates first as its rates grow; absent without a load. */
    public Optional<Bottleneck> bottleneck() {
        return bottleneck;
    }
}
