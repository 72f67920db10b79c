package dev.slackline.bench.experiment;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ModelStudyTest {
    @Test
    void withWaitsAndRemoteWorkTheMedianErrorIsUnderATenth() {
        double[] errors = Stream.of("layered", "tree", "wide")
                .map(family -> ModelStudy.withWaitsAndRemoteWork(family, 60))
                .flatMapToDouble(problem -> {
                    Placement placement =
                            Slackline.place(problem, Options.iterations(2)).placement();
                    return DoubleStream.of(0.3, 0.6, 0.75)
                            .map(load -> Math.abs(ModelStudy.error(problem, placement, load)));
                })
                .sorted()
                .toArray();
        assertTrue(errors[errors.length / 2] < 0.1, Arrays.toString(errors));
    }
}
