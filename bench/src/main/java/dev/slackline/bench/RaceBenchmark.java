package dev.slackline.bench;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.bench.peer.CpSatPlacer;
import dev.slackline.bench.peer.TimefoldPlacer;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.InvalidInputException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time that {@code abc} takes to reach the latency that a peer has reached in its time, or any feasible placement if
 * the peer found none. Both sides are warm and have as many threads: Timefold's open edition has one, CP-SAT takes all.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 1, time = 3)
@Measurement(iterations = 5, time = 600, timeUnit = TimeUnit.MILLISECONDS)
public class RaceBenchmark extends Suite {
    /** The colony paces itself by its limit. It starts with this part of the peer's, and again with twice as much after a miss. */
    private static final int FIRST_PART = 200;

    @Param({Problems.SMALLER, Problems.SMALL})
    public String problem;

    @Param({"timefold", "cp-sat"})
    public String peer;

    @Param("10000")
    public int peerMillis;

    private Graph graph;
    private Duration peerTime;
    private int threads;
    private double mark;
    private long seed;

    @Setup
    public void runPeer() {
        graph = Terms.compile(Problems.load(problem));
        peerTime = Duration.ofMillis(peerMillis);
        threads = peer.equals("timefold") ? 1 : Runtime.getRuntime().availableProcessors();
        mark = placeByPeer()
                .map(nodeOf -> Solution.of(graph, nodeOf, graph.vertices).score)
                .filter(score -> score.feasible())
                .map(score -> score.latency)
                .orElse(Double.POSITIVE_INFINITY);
    }

    private Optional<int[]> placeByPeer() {
        return switch (peer) {
            case "timefold" -> {
                TimefoldPlacer.place(graph, peerTime.dividedBy(4));
                yield TimefoldPlacer.place(graph, peerTime);
            }
            case "cp-sat" -> new CpSatPlacer(graph).place(peerTime);
            default -> throw InvalidInputException.unknown("benchmark", "peer", peer, List.of("timefold", "cp-sat"));
        };
    }

    /** Whole calls, the ones that miss included. It gives up once a call as long as the peer's has missed. */
    @Benchmark
    public void reach() {
        AtomicBoolean reached = new AtomicBoolean();
        for (int part = FIRST_PART; part > 0 && !reached.get(); part /= 2) {
            Options options = Options.within(peerTime.dividedBy(part))
                    .withThreads(threads)
                    .withSeed(++seed)
                    .withCancellation(reached::get)
                    .withListener(best -> reached.compareAndSet(
                            false,
                            best.figures().feasible()
                                    && !Tolerance.exceeds(best.figures().latency(), mark)));
            Slackline.place(graph.problem, options);
        }
        Quality.note("reached", reached.get() ? 100 : 0, "%");
        if (Double.isFinite(mark)) {
            Quality.note("mark", 1e3 * mark, "ms");
        }
    }
}
