package dev.slackline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SlotGroupsTest {
    private static final int SLOTS = 4;

    private static SizedProblem size(Problem.Builder problem) {
        problem.nodes("tm", 30, node -> node.cores(2).pricePerHour(1).resource(Operator.SLOTS, SLOTS));
        SizedProblem sized = Slackline.size(
                problem.build(), Sizing.forLoad(1), Options.iterations(2).withObjective(Objective.parse("cost")));
        assertTrue(sized.found(), () -> sized.advice().orElseThrow());
        return sized;
    }

    @Property(tries = 12, seed = "27")
    void aGroupTakesTheSlotsOfItsWidestOperator(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem.Builder problem = Problem.builder();
        Map<String, Integer> needed = new HashMap<>();
        for (String job : List.of("a", "b")) {
            problem.application(job, app -> {
                for (int k = 0; k < 4; k++) {
                    String group = "g" + k % 2;
                    int least = random.nextInt(1, 12);
                    needed.merge(job + group, least, Math::max);
                    app.operator(
                            "o" + k,
                            op -> op.parallelism(random.nextInt(1, 16))
                                    .maxParallelism(128)
                                    .rate(1)
                                    .wait(0.8 * least - 0.1)
                                    .slotGroup(group));
                }
            });
        }

        SizedProblem sized = size(problem);

        Map<String, Integer> taken = new HashMap<>();
        sized.problem()
                .applications()
                .forEach(job -> job.operators()
                        .forEach(op ->
                                taken.merge(job.id() + op.slotGroup().orElseThrow(), op.parallelism(), Math::max)));
        assertEquals(machines(needed), sized.result().cost());
        assertEquals(machines(needed), machines(taken));
    }

    private static double machines(Map<String, Integer> widest) {
        return Math.ceil(widest.values().stream().mapToDouble(width -> width).sum() / SLOTS);
    }

    @Test
    void aGroupHasTheSlotsOfAllTheNodesThatItsWorkNeeds() {
        // Four threads would do, but their slots would all be on one node of two cores.
        SizedProblem sized = size(Problem.builder()
                .application(
                        "job",
                        app -> app.operator(
                                        "light",
                                        op -> op.maxParallelism(128)
                                                .rate(1)
                                                .work(0.01)
                                                .slotGroup("default"))
                                .operator(
                                        "heavy",
                                        op -> op.maxParallelism(128)
                                                .rate(1)
                                                .work(3)
                                                .slotGroup("default"))));
        assertEquals(
                List.of(1, 8),
                sized.operators().stream().map(SizedOperator::after).toList());
        assertEquals(2, sized.result().cost());
    }
}
