package dev.slackline.bench;

import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.IScheduler;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One call of {@code schedule} that gives a new topology its first assignment, beside Storm's own schedulers on the
 * same {@link Cluster}. The topology declares its resources, and fills 70% of the supervisors' memory and CPU.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 7, time = 2)
@Measurement(iterations = 4, time = 1)
public class StormSchedulerBenchmark extends Suite {
    private static final String TOPOLOGY = "chain";
    private static final int SLOTS = 4;
    private static final double FILL = 0.7;

    @Param({"slackline", "resource-aware", "default"})
    public String scheduler;

    @Param("5000")
    public int executors;

    @Param("256")
    public int supervisors;

    private final StormCluster storm = new StormCluster();
    private IScheduler subject;
    private Cluster cluster;

    @Setup
    public void describe() {
        int perWorker = (int) Math.max(2, Math.ceil(executors / FILL / supervisors / SLOTS));
        storm.addSupervisors(supervisors, SLOTS, perWorker);
        storm.submit(
                TOPOLOGY, executors, Math.min(2 * supervisors, Math.max(1, executors / 5)), OptionalInt.of(perWorker));
        storm.conf.put("slackline.time", "0s");
    }

    /** A scheduler that has not seen the topology before, and a cluster with nothing on it. */
    @Setup(Level.Invocation)
    public void startAfresh() {
        subject = storm.start(scheduler);
        cluster = storm.cluster(Map.of());
    }

    @Benchmark
    public Cluster firstAssignment() {
        subject.schedule(cluster.getTopologies(), cluster);
        return cluster;
    }

    @TearDown(Level.Invocation)
    public void checkThatAllWerePlaced() {
        subject.cleanup();
        StormCluster.checkThatAllRun(cluster);
    }
}
