package dev.slackline.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

/** The quick, seeded twin of {@code ReaderFuzz}. */
class AnyInputTest {
    /** Replaces some characters, at a place given in thousandths of the text. */
    record Damage(int place, int removed, String inserted) {}

    @Provide
    Arbitrary<List<Damage>> damages() {
        Arbitrary<String> pieces = Arbitraries.of(
                "", "{", "}", "[", "]", "\"", ",", ":", "\n", " ", "-", "0", "9e99", "null", "\\", "#", "/*", "->",
                "&a ", "*a", "${x}", "\u001b", "é");
        return Combinators.combine(
                        Arbitraries.integers().between(0, 999),
                        Arbitraries.integers().between(0, 12),
                        pieces)
                .as(Damage::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
    }

    @Provide
    Arbitrary<String> samples() {
        return Arbitraries.of(Samples.PROBLEMS);
    }

    private static byte[] damaged(String sample, List<Damage> damages) {
        StringBuilder text = new StringBuilder(Samples.text(sample));
        for (Damage damage : damages) {
            int at = damage.place() * text.length() / 1000;
            text.replace(at, at + damage.removed(), damage.inserted());
        }
        return text.toString().getBytes(UTF_8);
    }

    @Property(tries = 1200, seed = "1")
    void aDamagedProblemIsReadOrRefused(@ForAll("samples") String sample, @ForAll("damages") List<Damage> damages) {
        Samples.assertProblemOrRefusal(damaged(sample, damages), Samples.optionsFor(sample));
    }

    @Property(tries = 300, seed = "2")
    void aDamagedResultIsReadOrRefused(@ForAll("damages") List<Damage> damages) {
        Samples.assertPlacementOrRefusal(damaged(Samples.RESULT, damages));
    }

    @Property(tries = 200, seed = "3")
    void anyBytesAreReadOrRefusedInEveryFormat(@ForAll @Size(max = 40) byte[] bytes) {
        Samples.assertProblemOrRefusal(bytes, ReadOptions.defaults());
        for (String format : ReadOptions.formats()) {
            Samples.assertProblemOrRefusal(
                    bytes, ReadOptions.builder().format(format).build());
        }
    }

    @Provide
    Arbitrary<List<String>> magnitudes() {
        // An empty one keeps the sample's number.
        return Arbitraries.of("", "", "", "", "", "", "0", "5e-324", "1e-100", "1e-30", "1e30", "1e100")
                .list()
                .ofSize(40);
    }

    @Property(tries = 500, seed = "5")
    void noFigureOverflowsWhateverTheMagnitudes(@ForAll("magnitudes") List<String> numbers, @ForAll Timing timing) {
        Iterator<String> next = numbers.iterator();
        String file = Pattern.compile("(\"(?:variability|work|rate|selectivity|w|size|share|speed|latency|bandwidth"
                        + "|backgroundLoad|memory|maxLatency|minThroughput)\": )[0-9.]+")
                .matcher(Samples.text(Samples.PROBLEM).replace("\"contention\": false", "\"contention\": true"))
                .replaceAll(field -> {
                    String number = next.next();
                    return number.isEmpty() ? "$0" : field.group(1) + number;
                });
        Problem problem;
        try {
            problem = Samples.read(file, ReadOptions.builder().timing(timing).build());
        } catch (InvalidInputException refusal) {
            assertTrue(refusal.reason().matches(".*(1e-?100|above 0).*"), refusal.getMessage());
            return;
        }
        Result result = Slackline.place(problem, Options.iterations(1).withAlgorithm("round-robin"));
        String figures = Samples.written(out -> ResultFiles.write(result, out));
        assertFalse(figures.contains("NaN") || figures.contains("Infinity"), file + figures);
    }

    @Property(tries = 300, seed = "4")
    void anyNameAndNumberReadsBackExactly(
            @ForAll @StringLength(min = 1, max = 20) String name,
            @ForAll long digits,
            @ForAll @IntRange(min = -1100, max = 260) int exponent) {
        double number = Math.scalb(Math.abs((double) digits), exponent);
        Problem problem = Problem.builder()
                .application(
                        name,
                        app -> app.operator(name, op -> op.demand(name, number).description(name)))
                .node(name, node -> {})
                .build();
        Operator back = Samples.read(Samples.written(problem))
                .applications()
                .get(0)
                .operators()
                .get(0);
        assertEquals(List.of(name, name, Map.of(name, number)), List.of(back.id(), back.description(), back.demands()));
    }
}
