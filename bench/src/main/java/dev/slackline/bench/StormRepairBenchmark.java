package dev.slackline.bench;

import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The round after the loss of a supervisor on which each of ten topologies had a worker, with the default settings. Each
 * topology has 60 executors in six workers, and declares nothing. Slackline made the assignment that both repair.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class StormRepairBenchmark extends Suite {
    private static final int TOPOLOGIES = 10;
    private static final int EXECUTORS = 60;
    private static final int WORKERS = 6;

    @Param({"slackline", "default"})
    public String scheduler;

    /** Whether the other supervisors have slots for the lost workers. Without, every topology has to shrink. */
    @Param({"true", "false"})
    public boolean spareSlots;

    private final StormCluster storm = new StormCluster();
    private Map<String, SchedulerAssignment> running;
    private IScheduler subject;
    private Cluster cluster;

    @Setup
    public void run() {
        storm.addSupervisors(WORKERS, (spareSlots ? 2 : 1) * TOPOLOGIES, 2 * EXECUTORS / WORKERS);
        for (int i = 0; i < TOPOLOGIES; i++) {
            storm.submit("t" + i, EXECUTORS, WORKERS, OptionalInt.empty());
        }
        Cluster first = storm.cluster(Map.of());
        storm.conf.put("slackline.iterations", 1);
        storm.start("slackline").schedule(first.getTopologies(), first);
        storm.conf.remove("slackline.iterations");
        running = first.getAssignments();
    }

    /** A scheduler that has seen the topologies whole. */
    @Setup(Level.Invocation)
    public void loseASupervisor() {
        subject = storm.start(scheduler);
        Cluster whole = storm.cluster(running);
        subject.schedule(whole.getTopologies(), whole);
        SupervisorDetails lost = Objects.requireNonNull(storm.supervisors.remove("s0"));
        lost.getAllPorts().forEach(port -> whole.freeSlot(new WorkerSlot(lost.getId(), port)));
        cluster = storm.cluster(whole.getAssignments());
        storm.supervisors.put(lost.getId(), lost);
    }

    @Benchmark
    public Cluster repair() {
        subject.schedule(cluster.getTopologies(), cluster);
        return cluster;
    }

    @TearDown(Level.Invocation)
    public void checkThatAllWereRepaired() {
        subject.cleanup();
        StormCluster.checkThatAllRun(cluster);
    }
}
