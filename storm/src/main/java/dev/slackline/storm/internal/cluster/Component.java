package dev.slackline.storm.internal.cluster;

import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.SharedMemory;

/**
 * A spout, a bolt or one of Storm's own components.
 *
 * @param first the number of its first executor; the others follow it
 * @param demands what each executor holds on its supervisor, by {@link Resources}' names
 * @param declared the part of {@code demands} that is no default figure
 * @param heap the megabytes of its worker's heap that each executor takes
 * @param shared regions that are paid for once in a worker or on a supervisor, however many executors use them
 * @param incompatible the components with which it may not share a worker
 * @param tupleBytes the size of what it emits
 * @param selectivity tuples out for each tuple in, until that has been measured
 * @param waitTime seconds that a tuple waits for something outside
 * @param concurrency the tuples that an executor holds at once; with 1, it waits inside {@code execute}
 */
public record Component(
        String id,
        boolean spout,
        int first,
        int parallelism,
        Map<String, Double> demands,
        Map<String, Double> declared,
        double heap,
        Set<SharedMemory> shared,
        int maxPerNode,
        Set<String> incompatible,
        double tupleBytes,
        double selectivity,
        double waitTime,
        int concurrency) {

    public double demand(String resource) {
        return demands.getOrDefault(resource, 0.0);
    }

    /** Whether Storm added it to coordinate checkpoints or Trident's batches. */
    public boolean isCoordinator() {
        return id.startsWith("$");
    }
}
