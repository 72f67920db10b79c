package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Arrays;
import net.jqwik.api.Data;
import net.jqwik.api.ForAll;
import net.jqwik.api.FromData;
import net.jqwik.api.Property;
import net.jqwik.api.Table;
import net.jqwik.api.Tuple;

/** After a rise in load, a budget clears at least as many nodes as a plain greedy repair does. */
class BudgetedRepairTest {
    /** Fleet 10 needs instances with state to move, and in fleet 1 an overloaded thread competes for the budget. */
    @Data
    Iterable<Tuple.Tuple3<String, Integer, Double>> rises() {
        return Table.of(
                Tuple.of("fleet", 1, 1.3),
                Tuple.of("fleet", 1, 1.5),
                Tuple.of("fleet", 10, 1.3),
                Tuple.of("fleet-rented", 2, 1.5));
    }

    @Property
    @FromData("rises")
    void noMoreStaysOverloadedThanAfterGreedyRepair(@ForAll String family, @ForAll int seed, @ForAll double factor) {
        Generator fleet = Generator.of(family).vertices(1000).seed(seed);
        Problem risen = Variants.withoutServiceLevels(Variants.withLoad(fleet.generate(), factor));
        Placement running = fleet.placement();
        double[] before = violations(Slackline.evaluate(risen, running));
        for (int moves : new int[] {10, 40}) {
            double[] left = violations(Slackline.replan(
                    risen, running, Options.iterations(1), Budget.unlimited().withMaxMoves(moves)));
            double[] byGreedy = violations(GreedyRepair.run(risen, running, moves));
            assertTrue(Arrays.compare(byGreedy, before) < 0, "the greedy repair cleared nothing");
            assertTrue(
                    Arrays.compare(left, byGreedy) <= 0,
                    moves + " moves leave " + Arrays.toString(left) + " against " + Arrays.toString(byGreedy));
        }
    }

    /** By rule, gravest first. */
    static double[] violations(Result result) {
        return Limits.RULES.stream()
                .mapToDouble(rule -> (double) result.violations().stream()
                        .filter(violation -> violation.rule().equals(rule))
                        .count())
                .toArray();
    }
}
