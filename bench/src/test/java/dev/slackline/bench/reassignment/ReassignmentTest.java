package dev.slackline.bench.reassignment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ai.timefold.solver.core.api.score.buildin.hardsoftlong.HardSoftLongScore;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReassignmentTest {
    /** Two resources, four machines, three services, five processes and one balance. */
    private static final String MODEL = """
            2  1 10  0 3
            4  0 0 30 40 10 20 0 1 2 3   0 1 20 30 15 10 1 0 1 2   1 1 25 25 20 20 2 1 0 1   1 2 12 40 12 30 3 2 1 0
            3  2 0   1 1 0   1 0
            5  0 12 10 2   0 8 6 1   1 9 14 3   2 6 12 1   2 4 4 5
            1  0 1 2 4
            1 10 3
            """;

    @TempDir
    Path folder;

    @Test
    void bothSolversScoreAsTheDefinitionDoes() throws IOException {
        Challenge challenge = read(MODEL);
        long least = Long.MAX_VALUE;
        for (int code = 0; code < 1024; code++) {
            int digits = code;
            int[] machineOf = IntStream.range(0, 5)
                    .map(process -> (digits >> (2 * process)) & 3)
                    .toArray();
            OptionalLong cost = Scorer.cost(challenge, machineOf);
            HardSoftLongScore score = reachedByMoves(challenge, machineOf);
            assertEquals(cost, score.isFeasible() ? OptionalLong.of(-score.softScore()) : OptionalLong.empty());
            least = Math.min(least, cost.orElse(Long.MAX_VALUE));
        }
        Result ours = AsRules.solve(challenge, Options.iterations(2));

        // Load 10 * 11 + 3 * (4 + 8), and balance 4 * (2 + 21).
        assertEquals(OptionalLong.of(238), Scorer.cost(challenge, challenge.original));
        assertTrue(least < 238);
        assertEquals(OptionalLong.of(least), Scorer.cost(challenge, AsRules.machines(challenge, ours)));
        assertEquals((double) least, ours.value("soft"));
    }

    @Test
    void aDamagedFileIsRefusedWithItsPlace() {
        String message = assertThrows(
                        InvalidInputException.class, () -> read(MODEL.replace("1 1 0   1 0", "1 1 7   1 0")))
                .getMessage();

        assertTrue(message.endsWith("model_t.txt, number 52: this must be under 3, but is 7"), message);
    }

    private static HardSoftLongScore reachedByMoves(Challenge challenge, int[] machineOf) {
        WithTimefold.Assignment assignment =
                new WithTimefold.Assignment(challenge, List.of(0, 1, 2, 3), challenge.original);
        IncrementalScorer scorer = new IncrementalScorer();
        scorer.resetWorkingSolution(assignment);
        for (int round = 1; round >= 0; round--) {
            for (WithTimefold.PlacedProcess process : assignment.processes) {
                scorer.beforeVariableChanged(process, "machine");
                process.machine = (machineOf[process.number] + round) % 4;
                scorer.afterVariableChanged(process, "machine");
            }
        }
        return scorer.calculateScore();
    }

    private Challenge read(String model) throws IOException {
        Files.writeString(folder.resolve("model_t.txt"), model);
        Files.writeString(folder.resolve("assignment_t.txt"), "0 1 0 1 2");
        return Challenge.read(folder, "t");
    }
}
