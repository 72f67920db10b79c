package dev.slackline.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Coverage-guided fuzzing of the readers, from the samples on. Jazzer takes one test a run: {@code mvn test -Pfuzz -pl
 * datasets -am -Dtest=ReaderFuzz#problems -Dsurefire.failIfNoSpecifiedTests=false}.
 */
class ReaderFuzz {
    static Stream<byte[]> problemSamples() {
        return Samples.PROBLEMS.stream().map(name -> Samples.text(name).getBytes(UTF_8));
    }

    static Stream<byte[]> resultSamples() {
        return Stream.of(Samples.text(Samples.RESULT).getBytes(UTF_8));
    }

    /** The content decides the format, so this reaches every reader of problems. */
    @MethodSource("problemSamples")
    @FuzzTest(maxDuration = "60s")
    void problems(byte[] bytes) {
        if (bytes != null) {
            Samples.assertProblemOrRefusal(bytes, ReadOptions.defaults());
            Samples.assertProblemOrRefusal(bytes, Samples.twoNodes());
        }
    }

    @MethodSource("resultSamples")
    @FuzzTest(maxDuration = "15s")
    void results(byte[] bytes) {
        if (bytes != null) {
            Samples.assertPlacementOrRefusal(bytes);
        }
    }
}
