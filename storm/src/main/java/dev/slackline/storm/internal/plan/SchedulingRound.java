package dev.slackline.storm.internal.plan;

import dev.slackline.model.Node;
import dev.slackline.model.Problem;
import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.ClusterSnapshot;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.config.StatusText;
import dev.slackline.storm.internal.monitor.Measurement;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.TopologyDetails;

/** One topology in one round: what it is, what it runs as, and what the supervisors have for it. */
public final class SchedulingRound {
    /** A status is one line of Storm's UI, and a mistake in a shared file is repeated by every supervisor. */
    private static final int MAX_WARNINGS = 10;

    public final Settings settings;
    public final ExecutorGraph graph;
    public final ApplicationMapper mapper;
    public final Assignment running;
    public final List<ResourceOffer> offers;
    final double minWorkerCpu;

    private final int workerLimit;

    private final Set<String> warnings = new LinkedHashSet<>();

    public SchedulingRound(
            Cluster cluster,
            TopologyDetails topology,
            Map<String, Object> clusterConf,
            Function<String, Optional<Measurement>> measurements) {
        this(cluster, topology, clusterConf, measurements, false);
    }

    /** With {@code useBlacklisted}, blacklisted hosts may get workers, after all others. */
    public SchedulingRound(
            Cluster cluster,
            TopologyDetails topology,
            Map<String, Object> clusterConf,
            Function<String, Optional<Measurement>> measurements,
            boolean useBlacklisted) {

        settings = new Settings(clusterConf, topology.getConf(), warnings);
        graph = new ExecutorGraph(topology, settings, warnings);
        mapper = new ApplicationMapper(graph, measurements.apply(topology.getId()), settings);
        running = Assignment.running(cluster, graph);
        offers = ClusterSnapshot.offers(cluster, graph, measurements, useBlacklisted, warnings);
        minWorkerCpu = cluster.getMinWorkerCpu();
        int needed = Math.max(graph.fewestWorkers(), running.workers().size());
        workerLimit = Math.max(topology.getNumWorkers(), needed);
    }

    /** The most workers it should have: {@code topology.workers}, unless it has more or the heap limit needs more. */
    int workerLimit() {
        return workerLimit;
    }

    /** Leaves the running workers their slots, and as many of a plan's fullest new workers as the limit allows. */
    List<ResourceOffer> withinWorkerLimit(List<ResourceOffer> chosen, Assignment plan) {
        int kept = chosen.stream().mapToInt(offer -> offer.running().size()).sum();
        Map<String, Long> newWorkers = plan.workers().entrySet().stream()
                .filter(worker -> kept == 0 || !running.workers().containsKey(worker.getKey()))
                .sorted(Comparator.comparingInt(worker -> -worker.getValue().size()))
                .limit(workerLimit() - kept)
                .collect(Collectors.groupingBy(worker -> worker.getKey().getNodeId(), Collectors.counting()));
        return ResourceOffer.each(
                chosen,
                offer -> offer.withFreePorts(
                        newWorkers.getOrDefault(offer.id(), 0L).intValue()));
    }

    public Problem problem(List<ResourceOffer> chosen) {
        return Problem.builder()
                .description(graph.topology.getName() + (mapper.measured() ? ", as measured" : ", with assumed rates"))
                .application(mapper.application)
                .cluster(nodes -> nodes.maxUtilization(settings.maxUtilization)
                        .latency(settings.hopLatency)
                        .crossRackLatency(settings.crossRackLatency)
                        .remoteWorkPerTuple(settings.remoteWorkPerTuple)
                        .remoteWorkPerByte(settings.remoteWorkPerByte)
                        .nodes(chosen.stream().map(this::node).toList()))
                .build();
    }

    public void warn(String warning) {
        warnings.add(warning);
    }

    /** Such as "Placed 12 executors in 3 workers on 2 supervisors", followed by any warnings. */
    public String status(String verb, Assignment assignment) {
        int workers = assignment.workers().size();
        new Routing(mapper, offers)
                .evaluate(assignment)
                .worst()
                .ifPresent(skew -> warn("With Storm sending to the nearest receivers, " + skew.describe()));
        return status(verb + " " + StatusText.count(graph.executors.size(), "executor") + " in "
                + StatusText.count(workers, "worker")
                + (workers > graph.topology.getNumWorkers()
                        ? " (more than topology.workers, to fit or to load its bolts evenly)"
                        : "")
                + " on " + StatusText.count(assignment.workersByNode().size(), "supervisor"));
    }

    public String status(String outcome) {
        return "Slackline: " + outcome + "."
                + warnings.stream()
                        .limit(MAX_WARNINGS)
                        .map(warning -> " " + warning + ".")
                        .collect(Collectors.joining());
    }

    private Node node(ResourceOffer offer) {
        Node.Builder node = offer.machine().toBuilder();
        offer.capacity(graph).forEach(node::resource);
        return node.build();
    }
}
