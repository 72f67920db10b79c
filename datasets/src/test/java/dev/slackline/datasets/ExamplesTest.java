package dev.slackline.datasets;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ExamplesTest {

    @ParameterizedTest
    @FieldSource("dev.slackline.datasets.Samples#EXAMPLES")
    void anExampleFitsItsClusterButNoSingleNode(String name) {
        Problem problem = ProblemFiles.read(Path.of("examples", name));
        Result result = Slackline.place(problem, Options.iterations(3));
        assertTrue(result.feasible(), result.violations()::toString);
        for (Node node : problem.cluster().members()) {
            Placement.Builder onOne = Placement.builder();
            result.placement().assignments().keySet().forEach(instance -> onOne.assign(instance, node.id()));
            assertFalse(Slackline.evaluate(problem, onOne.build()).feasible(), node.id());
        }
    }
}
