package dev.slackline.storm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** Looks after one topology from round to round: places it, repairs it and, if it asks, re-places it. */
final class Steward {
    /** What a whole topology was last looked at with. While it stays the same there is nothing to think about. */
    private record View(Optional<Measurement> measurement, Set<String> supervisors, boolean mayMove) {}

    /** What a topology did not fit in, and what was said of that. The same search would fail again. */
    private record Refusal(List<List<?>> room, String reason) {}

    private final Map<String, Object> conf;
    private final Map<String, Object> topologyConf;
    private final Monitor monitor;
    private final LongSupplier nanoClock;
    private final Settings settings;
    private final Patience patience;
    private final Rebalancer rebalancer;
    private final long began;
    private Set<WorkerSlot> lastSlots = Set.of();
    private Optional<View> lastView = Optional.empty();
    private Optional<Refusal> lastRefusal = Optional.empty();
    private long lastChange;

    Steward(TopologyDetails topology, Map<String, Object> conf, Monitor monitor, LongSupplier nanoClock) {
        this.conf = conf;
        this.monitor = monitor;
        this.nanoClock = nanoClock;
        topologyConf = topology.getConf();
        settings = new Settings(conf, topologyConf, new ArrayList<>());
        patience = new Patience(nanoClock);
        rebalancer = new Rebalancer(settings, patience);
        began = nanoClock.getAsLong();
        lastChange = began;
    }

    /** False once a rebalance has changed the topology's settings. */
    boolean knows(TopologyDetails topology) {
        return topologyConf.equals(topology.getConf());
    }

    void tend(TopologyDetails topology, Cluster cluster) {
        patience.renew();
        Optional<String> status = cluster.getUnassignedExecutors(topology).isEmpty()
                ? review(topology, cluster)
                : Optional.of(place(new Job(cluster, topology, conf, monitor::latest), cluster));
        lastSlots = Set.copyOf(cluster.getUsedSlotsByTopologyId(topology.getId()));
        // Each call logs a line.
        status.filter(text -> !text.equals(cluster.getStatus(topology.getId())))
                .ifPresent(text -> cluster.setStatus(topology.getId(), text));
    }

    private String place(Job job, Cluster cluster) {
        if (lastRefusal.isPresent() && lastRefusal.get().room().equals(room(job))) {
            return job.status(lastRefusal.get().reason());
        }
        var planner = new Planner(job, patience);
        Optional<Assignment> plan = planner.complete();
        if (plan.map(next -> next.disturbs(job.running))
                        .orElse(!job.running.workers().isEmpty())
                && lastSlots.stream().anyMatch(slot -> isHidden(slot, cluster))) {
            return job.status("Waiting one round for the slot of a worker that died");
        }
        plan = plan.or(planner::startOver);
        // What is left of a topology that cannot be made whole only holds resources that others could use.
        change(job, plan.orElse(Assignment.NONE));
        lastRefusal = plan.isEmpty() ? Optional.of(new Refusal(room(job), planner.shortage())) : Optional.empty();
        return plan.map(assignment -> job.status("Placed", assignment)).orElseGet(() -> job.status(planner.shortage()));
    }

    private static List<List<?>> room(Job job) {
        return job.offers.stream()
                .<List<?>>map(offer -> List.of(
                        offer.id(),
                        offer.standing(),
                        offer.resources(),
                        offer.freePorts(),
                        offer.running().keySet()))
                .toList();
    }

    /** Nimbus withholds a dead worker's port for one round. */
    private static boolean isHidden(WorkerSlot slot, Cluster cluster) {
        SupervisorDetails supervisor = cluster.getSupervisorById(slot.getNodeId());
        return supervisor != null && !supervisor.getAllPorts().contains(slot.getPort());
    }

    private Optional<String> review(TopologyDetails topology, Cluster cluster) {
        boolean mayMove = settings.rebalance && nanoClock.getAsLong() - lastChange >= settings.cooldown.toNanos();
        boolean wantsFigures = mayMove || settings.filesDir.isPresent();
        var view = Optional.of(new View(
                monitor.latest(topology.getId()).filter(figures -> wantsFigures),
                Set.copyOf(cluster.getSupervisors().keySet()),
                mayMove));
        if (view.equals(lastView)) {
            return Optional.empty();
        }
        lastView = view;
        var job = new Job(cluster, topology, conf, monitor::latest);
        if (mayMove && job.flow.measured()) {
            Optional<Assignment> better = rebalancer.improve(job, (nanoClock.getAsLong() - began) / 1e9);
            if (better.isPresent()) {
                change(job, better.get());
                String touched =
                        Text.count(better.get().touchedSince(job.running).size(), "worker");
                return Optional.of(job.status("Re-placed from measurements, touching " + touched + ":", better.get()));
            }
        }
        RoundFiles.write(job, job.running);
        if (cluster.getStatus(topology.getId()) != null) {
            return Optional.empty();
        }
        for (String shortage : new Planner(job, patience).plainShortages()) {
            job.complain("If it loses a worker it may have to stop, since " + shortage);
        }
        return Optional.of(job.status("Found", job.running));
    }

    private void change(Job job, Assignment next) {
        job.commit(next);
        lastChange = nanoClock.getAsLong();
        RoundFiles.write(job, next);
    }
}
