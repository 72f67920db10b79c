package dev.slackline.storm;

import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.ClusterSnapshot;
import dev.slackline.storm.internal.config.Deadline;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.config.StatusText;
import dev.slackline.storm.internal.plan.Planner;
import dev.slackline.storm.internal.plan.SchedulingRound;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** Keeps one topology running from round to round: places it, repairs it, and gives it back workers that it lacks. */
final class TopologyManager {
    /** Time enough for a host to reboot, before what is left of a topology can be stopped for another. */
    private static final Duration GRACE = Duration.ofMinutes(5);

    /** Between searches that ran out of time, so that they do not hold up every round. */
    private static final Duration RETRY = Duration.ofMinutes(1);

    final TopologyDetails topology;

    private final Map<String, Object> conf;
    private final LongSupplier nanoClock;
    private final Settings settings;
    private final Tuner tuner;

    /** The last whole assignment, and whether another scheduler made it beyond the declared limits. */
    private Map<ExecutorDetails, WorkerSlot> lastWhole = Map.of();

    private boolean overfilled;
    private boolean wasWhole;
    private boolean hasRun;
    private long lossTime;

    /** Whether it has fewer workers only for lack of slots, and not because a measurement packed it. */
    private boolean mayGrow;

    /** The capacity in which the last search of each kind failed. The same search would fail again. */
    private List<?> refusedIn = List.of();

    private Set<WorkerSlot> notGrownIn = Set.of();
    private List<?> notPreemptedIn = List.of();

    private Optional<Long> timedOutAt = Optional.empty();
    private Optional<String> refusal = Optional.empty();
    private Optional<String> stoppedFor = Optional.empty();
    private String status = "";

    TopologyManager(TopologyDetails topology, Map<String, Object> conf, LongSupplier nanoClock) {
        this.conf = conf;
        this.nanoClock = nanoClock;
        this.topology = topology;
        settings = new Settings(conf, topology.getConf(), new ArrayList<>());
        tuner = new Tuner(topology, settings, nanoClock);
        lossTime = nanoClock.getAsLong();
        mayGrow = !settings.rebalance;
    }

    /** Returns this, or a fresh manager if a rebalance has changed the settings, workers, executors or resources. */
    TopologyManager updatedFor(TopologyDetails latest) {
        if (topology.getConf().equals(latest.getConf())
                && topology.getNumWorkers() == latest.getNumWorkers()
                && topology.getExecutorToComponent().equals(latest.getExecutorToComponent())
                && topology.getTopology().equals(latest.getTopology())) {
            return this;
        }
        var fresh = new TopologyManager(latest, conf, nanoClock);
        fresh.hasRun = hasRun;
        return fresh;
    }

    boolean hasRun(Cluster cluster) {
        return hasRun || !cluster.getUsedSlotsByTopologyId(topology.getId()).isEmpty();
    }

    /** Without what the monitor has to say. */
    String status() {
        return status;
    }

    List<String> monitorNotes() {
        return wasWhole ? tuner.notes() : List.of();
    }

    /** Assigns the unassigned executors. If there is no complete plan, the workers that run are left running. */
    void place(ClusterSnapshot snapshot, Deadline deadline) {
        Cluster cluster = snapshot.cluster;
        var round = new SchedulingRound(snapshot, topology);
        hasRun = hasRun(cluster);
        boolean justLost = wasWhole;
        wasWhole = false;
        lossTime = justLost ? nanoClock.getAsLong() : lossTime;
        if (capacity(round).equals(refusedIn)
                && timedOutAt.map(time -> !hasPassed(RETRY, time)).orElse(true)) {
            refuse(round, cluster);
            return;
        }
        Assignment previous = Assignment.of(lastWhole, round.graph);
        boolean slotsAreFree = previous.workers().keySet().stream().allMatch(slot -> isOffered(slot, round));
        // A rebalance takes all workers at once, and unlike a failure leaves their slots on offer.
        boolean rebalanced = justLost && slotsAreFree && round.running.workers().isEmpty();
        var planner = new Planner(round, rebalanced ? Assignment.NONE : previous, deadline);
        Optional<Assignment> plan = planner.plan();
        boolean sparesSurvivors =
                plan.filter(next -> !next.disturbs(round.running)).isPresent();
        if (justLost
                && !sparesSurvivors
                && previous.workers().keySet().stream().anyMatch(slot -> isHidden(slot, cluster))) {
            status = round.status("Waiting one round for the slot of a worker that died");
            return;
        }
        if (!sparesSurvivors && overfilled && slotsAreFree) {
            plan = Optional.of(previous);
            round.warn("Its workers are back as they were, beyond what it declares");
        }
        // Storm releases blacklisted hosts when topology.workers lacks slots, but not when resources are short.
        if (plan.isEmpty() && hasRun) {
            plan = planner.planOnBlacklisted();
            plan.ifPresent(any -> round.warn("It uses a blacklisted host, since it does not fit on the others"));
        }
        if (plan.isPresent()) {
            overfilled = overfilled && planner.overfills(plan.get());
            change(round, "Placed", plan.get(), cluster);
        } else {
            refusedIn = capacity(round);
            timedOutAt = planner.ranOutOfTime() ? Optional.of(nanoClock.getAsLong()) : Optional.empty();
            refusal = Optional.of(planner.shortage());
            RoundFiles.write(round, Assignment.NONE);
            refuse(round, cluster);
        }
    }

    /** For a topology that is whole. */
    void review(ClusterSnapshot snapshot, Deadline deadline) {
        Cluster cluster = snapshot.cluster;
        if (!wasWhole || !Assignment.slotsOf(cluster, topology.getId()).equals(lastWhole)) {
            var round = new SchedulingRound(snapshot, topology);
            overfilled = new Planner(round, Assignment.NONE, deadline).overfills(round.running);
            if (overfilled) {
                round.warn("It runs beyond what it declares, so a worker that it loses may fit only where it was");
            }
            adopt(round, "Found", round.running, cluster);
        }
        if (!grow(snapshot, deadline)) {
            tuner.review(snapshot, deadline).ifPresent(better -> {
                int touched =
                        better.assignment().touchedSince(better.round().running).size();
                String verb = "Re-placed from measurements, touching " + StatusText.count(touched, "worker") + ":";
                change(better.round(), verb, better.assignment(), cluster);
            });
        }
    }

    /** Whether the last round found no way to assign all its executors. */
    boolean isRefused() {
        return refusal.isPresent();
    }

    /** Whether what is left of this topology may be stopped so that {@code other} can run. */
    boolean yieldsTo(TopologyManager other, Cluster cluster) {
        // A lower number is a higher priority.
        return isRefused()
                && !cluster.getUsedSlotsByTopologyId(topology.getId()).isEmpty()
                && topology.getTopologyPriority() > other.topology.getTopologyPriority()
                && hasPassed(GRACE, lossTime);
    }

    /** Places a refused topology if stopping some of the {@code incomplete} ones makes room, and stops only those. */
    void preempt(ClusterSnapshot snapshot, List<TopologyManager> incomplete, Deadline deadline) {
        SchedulingRound round = roundWithout(incomplete, snapshot);
        if (capacity(round).equals(notPreemptedIn)) {
            return;
        }
        Optional<Assignment> plan = new Planner(round, Assignment.NONE, deadline).plan();
        notPreemptedIn = plan.isEmpty() && !deadline.hasPassed() ? capacity(round) : List.of();
        if (plan.isEmpty()) {
            return;
        }
        Assignment next = plan.get();
        List<TopologyManager> stopped = incomplete;
        for (TopologyManager spared : incomplete) {
            List<TopologyManager> fewer =
                    stopped.stream().filter(other -> !other.equals(spared)).toList();
            if (!fewer.isEmpty()) {
                SchedulingRound tighter = roundWithout(fewer, snapshot);
                Optional<Assignment> found = new Planner(tighter, Assignment.NONE, deadline).plan();
                if (found.isPresent()) {
                    stopped = fewer;
                    round = tighter;
                    next = found.get();
                }
            }
        }
        stopped.forEach(other -> other.stopFor(topology, snapshot));
        change(round, "Placed", next, snapshot.cluster);
    }

    private SchedulingRound roundWithout(List<TopologyManager> others, ClusterSnapshot snapshot) {
        return new SchedulingRound(
                snapshot.without(
                        others.stream().map(other -> other.topology.getId()).toList()),
                topology);
    }

    private void stopFor(TopologyDetails other, ClusterSnapshot snapshot) {
        snapshot.cluster.unassign(topology.getId());
        stoppedFor = Optional.of(other.getName());
        refuse(new SchedulingRound(snapshot, topology), snapshot.cluster);
    }

    /** Gives it more of the workers that it asks for once there are slots, as Storm's default scheduler does. */
    private boolean grow(ClusterSnapshot snapshot, Deadline deadline) {
        Cluster cluster = snapshot.cluster;
        int workers = cluster.getAssignedNumWorkers(topology);
        if (!mayGrow || workers >= topology.getNumWorkers()) {
            return false;
        }
        Set<WorkerSlot> free = Set.copyOf(cluster.getAvailableSlots());
        if (free.equals(notGrownIn)) {
            return false;
        }
        var round = new SchedulingRound(snapshot, topology);
        var planner = new Planner(round, Assignment.NONE, deadline);
        Optional<Assignment> plan = (planner.canGrow() ? planner.plan() : Optional.<Assignment>empty())
                .filter(next -> next.workers().size() > workers);
        notGrownIn = plan.isEmpty() && !planner.ranOutOfTime() ? free : Set.of();
        mayGrow = !round.graph.declaresCpu();
        plan.ifPresent(next -> change(round, "Placed", next, cluster));
        return plan.isPresent();
    }

    /** Says what is short, what the topology waits for, and what of it runs meanwhile. */
    private void refuse(SchedulingRound round, Cluster cluster) {
        StringBuilder text = new StringBuilder(refusal.orElseThrow())
                .append(
                        timedOutAt.isPresent()
                                ? ". Trying again in a minute"
                                : ". Waiting for more capacity or a rebalance");
        if (!hasRun && !cluster.getBlacklistedHosts().isEmpty()) {
            text.append(", or for Storm to take ")
                    .append(String.join(", ", new TreeSet<>(cluster.getBlacklistedHosts())))
                    .append(" off its blacklist");
        }
        if (round.running.executors() > 0) {
            text.append(", with ")
                    .append(round.running.executors())
                    .append(" of ")
                    .append(StatusText.count(round.graph.executors.size(), "executor"))
                    .append(" running");
        }
        stoppedFor.ifPresent(name -> text.append(". Its remaining workers were stopped so that ")
                .append(name)
                .append(" can run"));
        status = round.status(text.toString());
    }

    private boolean hasPassed(Duration length, long since) {
        return nanoClock.getAsLong() - since >= length.toNanos();
    }

    private static List<?> capacity(SchedulingRound round) {
        return List.of(
                round.running.executors(),
                round.slots.offers.stream()
                        .map(offer -> List.of(offer.preference(), offer.limits(), offer.slots()))
                        .toList());
    }

    private static boolean isOffered(WorkerSlot slot, SchedulingRound round) {
        return round.slots.offers.stream().anyMatch(offer -> offer.slots().contains(slot));
    }

    /** Nimbus withholds a dead worker's port for one round. */
    private static boolean isHidden(WorkerSlot slot, Cluster cluster) {
        SupervisorDetails supervisor = cluster.getSupervisorById(slot.getNodeId());
        return supervisor != null && !supervisor.getAllPorts().contains(slot.getPort());
    }

    private void change(SchedulingRound round, String verb, Assignment next, Cluster cluster) {
        next.commit(cluster, topology.getId(), round.running);
        mayGrow = round.isSpread();
        tuner.placed(round.flows.measured());
        adopt(round, verb, next, cluster);
    }

    private void adopt(SchedulingRound round, String verb, Assignment assignment, Cluster cluster) {
        lastWhole = Assignment.slotsOf(cluster, topology.getId());
        wasWhole = true;
        hasRun = true;
        refusedIn = List.of();
        notGrownIn = Set.of();
        refusal = Optional.empty();
        stoppedFor = Optional.empty();
        RoundFiles.write(round, assignment);
        status = round.status(verb, assignment);
    }
}
