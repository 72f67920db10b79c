package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import net.jqwik.api.Example;

/** The search does as well as a known placement, on problems whose answer hangs on one feature of the model. */
class WitnessTest {
    private static final int SEEDS = 3;

    /** The second is about what two threads do in a second. Most cases need only the first. */
    private static final List<Integer> CYCLES = List.of(15, 100);

    private final List<String> shortfalls = new ArrayList<>();

    @Example
    void jobsFindPairsOfNearRacks() {
        expectWithin(1.01, Witnessed::nearRacks, "latency");
    }

    @Example
    void jobsThatSpanRacksStayInOneRegion() {
        expectWithin(1.01, seed -> Witnessed.regions(seed, false), "latency");
    }

    @Example
    void serviceLevelsThatNeedOneRegionAreKept() {
        expectWithin(1.01, seed -> Witnessed.regions(seed, true), "latency");
    }

    @Example
    void wholeJobsFitBehindThinLines() {
        expectWithin(1.01, Witnessed::thinLines, "throughput");
    }

    @Example
    void acceleratorsLowerTheBill() {
        expectWithin(1.01, Witnessed::accelerators, "cost");
    }

    @Example
    void aFloorUnderThroughputIsKeptOnFewNodes() {
        expectWithin(1.01, Witnessed::throughputFloor, "nodesUsed");
    }

    @Example
    void aFloorUnderThroughputIsKeptAtLowLatency() {
        expectWithin(1.01, Witnessed::throughputFloor, "meanLatency");
    }

    @Example
    void tightLimitsOfSeveralKindsAreKept() {
        expectWithin(1.01, Witnessed::tightMix, "power", "meanLatency");
    }

    @Example
    void tilesSideBySideArePlacedAsWellAsEachAlone() {
        long seed = 0;
        for (String figure : Outcome.FIGURES) {
            for (int k = 0; k < SEEDS; k++) {
                TiledProblem tiled = new TiledProblem(192, ++seed);
                compare(1.05, tiled.problem(), tiled.witness(Objective.parse(figure)), figure, seed);
            }
        }
        assertEquals(List.of(), shortfalls);
    }

    private void expectWithin(double tolerance, LongFunction<Witnessed> generator, String... figures) {
        for (long seed = 1; seed <= SEEDS; seed++) {
            Witnessed drawn = generator.apply(seed);
            for (String figure : figures) {
                compare(tolerance, Variants.shuffled(drawn.problem(), seed), drawn.witness(), figure, seed);
            }
        }
        assertEquals(List.of(), shortfalls);
    }

    private void compare(double tolerance, Problem problem, Placement witness, String figure, long seed) {
        Result known = Slackline.evaluate(problem, witness);
        assertTrue(known.feasible(), () -> "the witness of seed " + seed + " breaks " + known.violations());
        Result found = known;
        for (int cycles : CYCLES) {
            found = Slackline.place(problem, Options.iterations(cycles).withObjective(Objective.parse(figure)));
            if (found.feasible() && found.value(figure) <= tolerance * known.value(figure)) {
                return;
            }
        }
        if (!found.feasible()) {
            shortfalls.add(figure + ", seed " + seed + ": " + found.violations().get(0));
        } else {
            shortfalls.add(figure + ", seed " + seed + ": " + found.value(figure) + " for " + known.value(figure));
        }
    }
}
