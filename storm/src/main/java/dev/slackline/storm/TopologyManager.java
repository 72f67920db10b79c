package dev.slackline.storm;

import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.config.RoundDeadline;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.config.StatusText;
import dev.slackline.storm.internal.monitor.Measurement;
import dev.slackline.storm.internal.monitor.Monitor;
import dev.slackline.storm.internal.monitor.Skew;
import dev.slackline.storm.internal.plan.Planner;
import dev.slackline.storm.internal.plan.Rebalancer;
import dev.slackline.storm.internal.plan.SchedulingRound;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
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

    /** Starts the part of a status that follows the measurements. */
    private static final String MONITOR_NOTE = " Monitor: ";

    private final Map<String, Object> conf;
    private final TopologyDetails topology;
    private final Monitor monitor;
    private final LongSupplier nanoClock;
    private final Settings settings;
    private final RoundDeadline deadline;
    private final Rebalancer rebalancer;
    private final long began;
    private Set<WorkerSlot> lastSlots = Set.of();
    private Optional<ReviewInputs> lastReviewInputs = Optional.empty();
    private Optional<Refusal> lastRefusal = Optional.empty();
    private List<List<?>> lastPreemption = List.of();
    private Optional<String> stoppedFor = Optional.empty();
    private boolean hasRun;
    private long lastChange;

    TopologyManager(TopologyDetails topology, Map<String, Object> conf, Monitor monitor, LongSupplier nanoClock) {
        this.conf = conf;
        this.monitor = monitor;
        this.nanoClock = nanoClock;
        this.topology = topology;
        settings = new Settings(conf, topology.getConf(), new ArrayList<>());
        deadline = new RoundDeadline(nanoClock);
        rebalancer = new Rebalancer(settings, deadline);
        began = nanoClock.getAsLong();
        lastChange = began;
    }

    /** Returns this, or a fresh manager if a rebalance has changed the settings, workers, executors or resources. */
    TopologyManager updatedFor(TopologyDetails latest) {
        if (topology.getConf().equals(latest.getConf())
                && topology.getNumWorkers() == latest.getNumWorkers()
                && topology.getExecutorToComponent().equals(latest.getExecutorToComponent())
                && topology.getTopology().equals(latest.getTopology())) {
            return this;
        }
        var fresh = new TopologyManager(latest, conf, monitor, nanoClock);
        fresh.hasRun = hasRun;
        return fresh;
    }

    void schedule(Cluster cluster) {
        deadline.restart();
        hasRun |= !slots(cluster).isEmpty();
        if (cluster.getUnassignedExecutors(topology).isEmpty()) {
            lastRefusal = Optional.empty();
            String status = review(cluster).orElseGet(() -> cluster.getStatus(topology.getId()));
            int note = status.indexOf(MONITOR_NOTE);
            finish(cluster, (note < 0 ? status : status.substring(0, note)) + monitorNote());
        } else {
            finish(cluster, place(cluster));
        }
    }

    /** Whether the last round found no way to assign all its executors. */
    boolean isRefused() {
        return lastRefusal.isPresent();
    }

    /** Whether what is left of this topology may be stopped so that {@code other} can run. */
    boolean yieldsTo(TopologyManager other, Cluster cluster) {
        // A lower number is a higher priority.
        return !equals(other)
                && isRefused()
                && !slots(cluster).isEmpty()
                && topology.getTopologyPriority() >= other.topology.getTopologyPriority();
    }

    /** Places a refused topology if stopping some of the {@code incomplete} ones makes room, and stops only those. */
    void preempt(Cluster cluster, List<TopologyManager> incomplete) {
        deadline.restart();
        SchedulingRound round = roundWithout(incomplete, cluster);
        if (capacity(round).equals(lastPreemption)) {
            return;
        }
        Optional<Assignment> plan = new Planner(round, deadline).plan();
        lastPreemption = plan.isEmpty() ? capacity(round) : List.of();
        if (plan.isEmpty()) {
            return;
        }
        Assignment next = plan.get();
        List<TopologyManager> stopped = incomplete;
        for (TopologyManager spared : incomplete) {
            List<TopologyManager> fewer =
                    stopped.stream().filter(other -> !other.equals(spared)).toList();
            if (!fewer.isEmpty()) {
                SchedulingRound tighter = roundWithout(fewer, cluster);
                Optional<Assignment> found = new Planner(tighter, deadline).plan();
                if (found.isPresent()) {
                    stopped = fewer;
                    round = tighter;
                    next = found.get();
                }
            }
        }
        stopped.forEach(other -> other.stopFor(topology, cluster));
        change(round, next, cluster);
        finish(cluster, round.status("Placed", next));
    }

    private SchedulingRound roundWithout(List<TopologyManager> others, Cluster cluster) {
        var scratch = new Cluster(cluster);
        others.forEach(other -> scratch.unassign(other.topology.getId()));
        return round(scratch, false);
    }

    private void stopFor(TopologyDetails other, Cluster cluster) {
        cluster.unassign(topology.getId());
        stoppedFor = Optional.of(other.getName());
        finish(cluster, refusalStatus(round(cluster, false), cluster));
    }

    private void finish(Cluster cluster, String status) {
        lastSlots = slots(cluster);
        hasRun |= !lastSlots.isEmpty();
        // Each call logs a line.
        if (!status.equals(cluster.getStatus(topology.getId()))) {
            cluster.setStatus(topology.getId(), status);
        }
    }

    private Set<WorkerSlot> slots(Cluster cluster) {
        return Set.copyOf(cluster.getUsedSlotsByTopologyId(topology.getId()));
    }

    private SchedulingRound round(Cluster cluster, boolean useBlacklisted) {
        return new SchedulingRound(cluster, topology, conf, monitor::latest, useBlacklisted);
    }

    /** If there is no complete plan, the workers that run are left running. */
    private String place(Cluster cluster) {
        SchedulingRound round = round(cluster, false);
        // Storm releases blacklisted hosts when topology.workers lacks slots, but not when resources are short.
        Optional<SchedulingRound> lastResort =
                hasRun && !cluster.getBlacklistedHosts().isEmpty()
                        ? Optional.of(round(cluster, true))
                        : Optional.empty();
        List<List<?>> capacity = List.of(
                capacity(round), lastResort.map(TopologyManager::capacity).orElse(List.of()));
        if (lastRefusal.isPresent() && lastRefusal.get().capacity().equals(capacity)) {
            return refusalStatus(round, cluster);
        }
        lastRefusal = Optional.empty();
        var planner = new Planner(round, deadline);
        Optional<Assignment> plan = planner.complete();
        if (plan.map(next -> next.disturbs(round.running))
                        .orElse(!round.running.workers().isEmpty())
                && lastSlots.stream().anyMatch(slot -> isHidden(slot, cluster))) {
            return round.status("Waiting one round for the slot of a worker that died");
        }
        plan = plan.or(planner::startOver);
        SchedulingRound planned = plan.isEmpty() ? lastResort.orElse(round) : round;
        if (plan.isEmpty() && lastResort.isPresent()) {
            plan = new Planner(planned, deadline).plan();
            planned.warn("It uses a blacklisted host, since it does not fit on the others");
        }
        if (plan.isPresent()) {
            change(planned, plan.get(), cluster);
            return planned.status("Placed", plan.get());
        }
        lastRefusal = Optional.of(new Refusal(capacity, planner.shortage()));
        RoundFiles.write(round, Assignment.NONE);
        return refusalStatus(round, cluster);
    }

    /** Says what is short, what the topology waits for, and what of it runs meanwhile. */
    private String refusalStatus(SchedulingRound round, Cluster cluster) {
        StringBuilder status = new StringBuilder(lastRefusal.orElseThrow().reason())
                .append(". Waiting for more capacity or a rebalance");
        if (!hasRun && !cluster.getBlacklistedHosts().isEmpty()) {
            status.append(", or for Storm to take ")
                    .append(String.join(", ", new TreeSet<>(cluster.getBlacklistedHosts())))
                    .append(" off its blacklist");
        }
        int running = ResourceOffer.runningOn(round.offers).size();
        if (running > 0) {
            status.append(", with ")
                    .append(running)
                    .append(" of ")
                    .append(StatusText.count(round.graph.executors.size(), "executor"))
                    .append(" running");
        }
        stoppedFor.ifPresent(name -> status.append(". Its remaining workers were stopped so that ")
                .append(name)
                .append(" can run"));
        return round.status(status.toString());
    }

    private String monitorNote() {
        List<String> notes = new ArrayList<>();
        monitor.failure().ifPresent(failure -> notes.add("stopped by " + failure));
        monitor.latest(topology.getId())
                .ifPresent(measurement -> Skew.of(topology, measurement).forEach(skew -> notes.add(skew.describe())));
        return notes.isEmpty() ? "" : MONITOR_NOTE + String.join("; ", notes) + ".";
    }

    private static List<List<?>> capacity(SchedulingRound round) {
        return round.offers.stream()
                .<List<?>>map(offer -> List.of(
                        offer.id(),
                        offer.preference(),
                        offer.resources(),
                        offer.freePorts(),
                        ResourceOffer.runningOn(List.of(offer)).stream()
                                .map(executor -> executor.details)
                                .collect(Collectors.toSet())))
                .toList();
    }

    /** Nimbus withholds a dead worker's port for one round. */
    private static boolean isHidden(WorkerSlot slot, Cluster cluster) {
        SupervisorDetails supervisor = cluster.getSupervisorById(slot.getNodeId());
        return supervisor != null && !supervisor.getAllPorts().contains(slot.getPort());
    }

    private Optional<String> review(Cluster cluster) {
        boolean mayMove = settings.rebalance && nanoClock.getAsLong() - lastChange >= settings.cooldown.toNanos();
        boolean wantsFigures = mayMove || settings.filesDir.isPresent();
        var inputs = Optional.of(new ReviewInputs(
                monitor.latest(topology.getId()).filter(figures -> wantsFigures),
                Set.copyOf(cluster.getSupervisors().keySet()),
                mayMove));
        if (inputs.equals(lastReviewInputs) && cluster.getStatus(topology.getId()) != null) {
            return Optional.empty();
        }
        lastReviewInputs = inputs;
        SchedulingRound round = round(cluster, false);
        if (mayMove && round.mapper.measured()) {
            Optional<Assignment> better = rebalancer.improve(round, (nanoClock.getAsLong() - began) / 1e9);
            if (better.isPresent()) {
                change(round, better.get(), cluster);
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
            round.warn("If it loses a worker it may not get it back, since " + shortage);
        }
        return Optional.of(round.status("Found", round.running));
    }

    private void change(SchedulingRound round, Assignment next, Cluster cluster) {
        next.commit(cluster, topology.getId(), round.running);
        lastRefusal = Optional.empty();
        stoppedFor = Optional.empty();
        lastChange = nanoClock.getAsLong();
        RoundFiles.write(round, next);
    }
}
