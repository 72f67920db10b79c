package dev.slackline.storm;

import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.config.RoundDeadline;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.config.StatusText;
import dev.slackline.storm.internal.monitor.Measurement;
import dev.slackline.storm.internal.monitor.Monitor;
import dev.slackline.storm.internal.plan.Planner;
import dev.slackline.storm.internal.plan.Rebalancer;
import dev.slackline.storm.internal.plan.SchedulingRound;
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

/** Manages one topology from round to round: places it, repairs it and, if it asks, re-places it. */
final class TopologyManager {
    /** The inputs of the last review of a fully assigned topology. The same inputs give the same outcome. */
    private record ReviewInputs(Optional<Measurement> measurement, Set<String> supervisors, boolean mayMove) {}

    /** The capacity in which a topology did not fit, and why. The same search would fail again. */
    private record Refusal(List<List<?>> capacity, String reason) {}

    private final Map<String, Object> conf;
    private final Map<String, Object> topologyConf;
    private final Monitor monitor;
    private final LongSupplier nanoClock;
    private final Settings settings;
    private final RoundDeadline deadline;
    private final Rebalancer rebalancer;
    private final long began;
    private Set<WorkerSlot> lastSlots = Set.of();
    private Optional<ReviewInputs> lastReviewInputs = Optional.empty();
    private Optional<Refusal> lastRefusal = Optional.empty();
    private long lastChange;

    TopologyManager(TopologyDetails topology, Map<String, Object> conf, Monitor monitor, LongSupplier nanoClock) {
        this.conf = conf;
        this.monitor = monitor;
        this.nanoClock = nanoClock;
        topologyConf = topology.getConf();
        settings = new Settings(conf, topologyConf, new ArrayList<>());
        deadline = new RoundDeadline(nanoClock);
        rebalancer = new Rebalancer(settings, deadline);
        began = nanoClock.getAsLong();
        lastChange = began;
    }

    /** False once a rebalance has changed the topology's settings. */
    boolean knows(TopologyDetails topology) {
        return topologyConf.equals(topology.getConf());
    }

    void schedule(TopologyDetails topology, Cluster cluster) {
        deadline.restart();
        Optional<String> status = cluster.getUnassignedExecutors(topology).isEmpty()
                ? review(topology, cluster)
                : Optional.of(place(new SchedulingRound(cluster, topology, conf, monitor::latest), cluster));
        lastSlots = Set.copyOf(cluster.getUsedSlotsByTopologyId(topology.getId()));
        // Each call logs a line.
        status.filter(text -> !text.equals(cluster.getStatus(topology.getId())))
                .ifPresent(text -> cluster.setStatus(topology.getId(), text));
    }

    private String place(SchedulingRound round, Cluster cluster) {
        if (lastRefusal.isPresent() && lastRefusal.get().capacity().equals(capacity(round))) {
            return round.status(lastRefusal.get().reason());
        }
        var planner = new Planner(round, deadline);
        Optional<Assignment> plan = planner.complete();
        if (plan.map(next -> next.disturbs(round.running))
                        .orElse(!round.running.workers().isEmpty())
                && lastSlots.stream().anyMatch(slot -> isHidden(slot, cluster))) {
            return round.status("Waiting one round for the slot of a worker that died");
        }
        plan = plan.or(planner::startOver);
        // What is left of a topology that cannot be made whole only holds resources that others could use.
        change(round, plan.orElse(Assignment.NONE));
        lastRefusal = plan.isEmpty() ? Optional.of(new Refusal(capacity(round), planner.shortage())) : Optional.empty();
        return plan.map(assignment -> round.status("Placed", assignment))
                .orElseGet(() -> round.status(planner.shortage()));
    }

    private static List<List<?>> capacity(SchedulingRound round) {
        return round.offers.stream()
                .<List<?>>map(offer -> List.of(
                        offer.id(),
                        offer.preference(),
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
        var inputs = Optional.of(new ReviewInputs(
                monitor.latest(topology.getId()).filter(figures -> wantsFigures),
                Set.copyOf(cluster.getSupervisors().keySet()),
                mayMove));
        if (inputs.equals(lastReviewInputs)) {
            return Optional.empty();
        }
        lastReviewInputs = inputs;
        var round = new SchedulingRound(cluster, topology, conf, monitor::latest);
        if (mayMove && round.mapper.measured()) {
            Optional<Assignment> better = rebalancer.improve(round, (nanoClock.getAsLong() - began) / 1e9);
            if (better.isPresent()) {
                change(round, better.get());
                String touched = StatusText.count(
                        better.get().touchedSince(round.running).size(), "worker");
                return Optional.of(
                        round.status("Re-placed from measurements, touching " + touched + ":", better.get()));
            }
        }
        RoundFiles.write(round, round.running);
        if (cluster.getStatus(topology.getId()) != null) {
            return Optional.empty();
        }
        for (String shortage : new Planner(round, deadline).evidentShortages()) {
            round.warn("If it loses a worker it may have to stop, since " + shortage);
        }
        return Optional.of(round.status("Found", round.running));
    }

    private void change(SchedulingRound round, Assignment next) {
        round.commit(next);
        lastChange = nanoClock.getAsLong();
        RoundFiles.write(round, next);
    }
}
