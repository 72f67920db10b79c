package dev.slackline.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Coverage-guided fuzzing of the trace reader: {@code mvn test -Pfuzz -pl simulator -am -Dtest=TraceFuzz -Dsurefire.failIfNoSpecifiedTests=false}. */
class TraceFuzz {
    static Stream<byte[]> traces() throws IOException {
        return TraceReaderTest.savedForms().stream().map(text -> text.getBytes(UTF_8));
    }

    @MethodSource("traces")
    @FuzzTest(maxDuration = "40s")
    void anyBytesAreReadOrRefused(byte[] bytes) {
        if (bytes != null) {
            TraceReaderTest.assertReadOrRefused(bytes);
        }
    }
}
