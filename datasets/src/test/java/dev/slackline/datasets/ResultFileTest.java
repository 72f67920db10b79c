package dev.slackline.datasets;

import static dev.slackline.datasets.Samples.assertRefused;
import static dev.slackline.datasets.Samples.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultFileTest {
    private final Problem problem = Samples.read(text(Samples.PROBLEM));

    private static Placement read(String text, Timing timing) {
        return ResultFiles.readPlacement(new ByteArrayInputStream(text.getBytes(UTF_8)), "in", timing);
    }

    private static String rows(String... extras) {
        StringBuilder text = new StringBuilder("{placement: [");
        for (int k = 0; k < extras.length; k++) {
            text.append("\n{application: 'a', operator: 'o', instance: " + k + ", node: 'n', " + extras[k] + "},");
        }
        return text + "]}";
    }

    private static List<Integer> order(Placement placement) {
        return placement.assignments().keySet().stream().map(Instance::index).toList();
    }

    @Test
    void aResultOfVersionOneStillMeansTheSame() {
        Placement placement = read(text(Samples.RESULT), Timing.EXCLUSIVE);
        assertEquals("w-1", placement.nodeOf("shop", "zählen", 1));
        assertEquals(Map.of("db", 1), placement.states());
        // read 1, transfer 0.25 + 100 / 100, zählen 1.5, transfer 0.5 + 50 / 100, store 4 / 2 / 0.5.
        assertEquals(8.75, Slackline.evaluate(problem, placement).latency());
    }

    @Test
    void aWrittenResultIsOneLineThatReadsBack() {
        Placement overloaded = read(text(Samples.RESULT), Timing.EXCLUSIVE).toBuilder()
                .assign(Instance.of("shop", "log", 0), "old")
                .build();
        Result result = Slackline.evaluate(problem, overloaded);
        String file = Samples.written(out -> ResultFiles.write(result, out));
        assertEquals(file.length() - 1, file.indexOf('\n'));
        assertTrue(file.contains("\"feasible\":false") && file.contains("{\"rule\":\"eligibility\""), file);
        assertEquals(overloaded, read(file, Timing.EXCLUSIVE));
    }

    @Test
    void startsGiveTheOrderInExclusiveTimingOnly() {
        String file = rows("start: 9", "start: 2", "start: 2", "start: 1");
        assertEquals(List.of(3, 1, 2, 0), order(read(file, Timing.EXCLUSIVE)));
        assertEquals(List.of(0, 1, 2, 3), order(read(file, Timing.PIPELINED)));
        assertEquals(List.of(0, 1), order(read(rows("", ""), Timing.EXCLUSIVE)));
        assertRefused(3, "no start", () -> read(rows("start: 1", ""), Timing.EXCLUSIVE));
    }

    @Test
    void whatCouldBeMisreadIsRefused() {
        assertRefused(2, "did you mean \"start\"?", () -> read(rows("strat: 1"), Timing.EXCLUSIVE));
        assertRefused(3, "placed twice", () -> read(rows("", "").replace("1", "0"), Timing.PIPELINED));
        assertRefused(1, "needs the field \"placement\"", () -> read("{}", Timing.PIPELINED));
        assertRefused(1, "version 2", () -> read("{version: 2}", Timing.PIPELINED));
        assertRefused(1, "problem file", () -> read(text(Samples.PROBLEM).replace("\n", ""), Timing.PIPELINED));
    }
}
