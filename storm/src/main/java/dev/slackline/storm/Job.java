package dev.slackline.storm;

import dev.slackline.model.Node;
import dev.slackline.model.Problem;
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
final class Job {
    /** A status is one line of Storm's UI, and a mistake in a shared file is repeated by every supervisor. */
    private static final int MOST_COMPLAINTS = 10;

    final Settings settings;
    final ExecutorGraph graph;
    final Flow flow;
    final Assignment running;
    final List<Offer> offers;
    final double minWorkerCpu;

    private final Cluster cluster;
    private final Set<String> complaints = new LinkedHashSet<>();

    Job(
            Cluster cluster,
            TopologyDetails topology,
            Map<String, Object> clusterConf,
            Function<String, Optional<Measurement>> measurements) {
        this.cluster = cluster;
        settings = new Settings(clusterConf, topology.getConf(), complaints);
        graph = new ExecutorGraph(topology, settings, complaints);
        flow = new Flow(graph, measurements.apply(topology.getId()), settings);
        running = Assignment.running(cluster, graph);
        offers = Survey.offers(cluster, graph, measurements, complaints);
        minWorkerCpu = cluster.getMinWorkerCpu();
    }

    /** The most workers it should have: {@code topology.workers}, unless it has more or the heap limit needs more. */
    int workerLimit() {
        int needed = Math.max(graph.fewestWorkers(), running.workers().size());
        return Math.max(graph.topology.getNumWorkers(), needed);
    }

    /** Leaves the running workers their slots, and as many of a plan's fullest new workers as the limit allows. */
    List<Offer> withinWorkerLimit(List<Offer> chosen, Assignment plan) {
        int kept = chosen.stream().mapToInt(offer -> offer.running().size()).sum();
        Map<String, Long> newWorkers = plan.workers().entrySet().stream()
                .filter(worker -> kept == 0 || !running.workers().containsKey(worker.getKey()))
                .sorted(Comparator.comparingInt(worker -> -worker.getValue().size()))
                .limit(workerLimit() - kept)
                .collect(Collectors.groupingBy(worker -> worker.getKey().getNodeId(), Collectors.counting()));
        return Offer.each(
                chosen,
                offer -> offer.withFreePorts(
                        newWorkers.getOrDefault(offer.id(), 0L).intValue()));
    }

    Problem problem(List<Offer> chosen) {
        return Problem.builder()
                .description(graph.topology.getName() + (flow.measured() ? ", as measured" : ", with assumed rates"))
                .application(flow.application)
                .cluster(nodes -> nodes.maxUtilization(settings.maxUtilization)
                        .latency(settings.hopLatency)
                        .crossRackLatency(settings.crossRackLatency)
                        .nodes(chosen.stream().map(this::node).toList()))
                .build();
    }

    void commit(Assignment next) {
        next.commit(cluster, graph.id(), running);
    }

    void complain(String complaint) {
        complaints.add(complaint);
    }

    /** Such as "Placed 12 executors in 3 workers on 2 supervisors", followed by any complaints. */
    String status(String verb, Assignment assignment) {
        int workers = assignment.workers().size();
        return status(
                verb + " " + Text.count(graph.executors.size(), "executor") + " in " + Text.count(workers, "worker")
                        + (workers > graph.topology.getNumWorkers() ? " (more than topology.workers, to fit)" : "")
                        + " on " + Text.count(assignment.workersByNode().size(), "supervisor"));
    }

    String status(String outcome) {
        return "Slackline: " + outcome + "."
                + complaints.stream()
                        .limit(MOST_COMPLAINTS)
                        .map(complaint -> " " + complaint + ".")
                        .collect(Collectors.joining());
    }

    private Node node(Offer offer) {
        Node.Builder node = offer.machine().toBuilder();
        offer.capacity(graph).forEach(node::resource);
        return node.build();
    }
}
