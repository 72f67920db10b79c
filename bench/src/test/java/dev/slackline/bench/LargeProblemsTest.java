package dev.slackline.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LargeProblemsTest {
    static List<String> shapes() {
        return LargeProblems.SHAPES;
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void hasItsSizeAndOnlyOverLacksMemory(String shape) {
        Problem problem = LargeProblems.of(shape, 2500, 100);
        List<Operator> operators = problem.applications().stream()
                .flatMap(application -> application.operators().stream())
                .toList();
        assertEquals(2500, operators.stream().mapToInt(Operator::parallelism).sum());
        assertEquals(100, problem.cluster().members().size());
        double needed = operators.stream()
                .mapToDouble(
                        operator -> operator.parallelism() * operator.demands().getOrDefault("mem", 0.0))
                .sum();
        assertEquals(
                shape.equals("over"),
                needed > 100 * problem.cluster().nodes().get(0).resources().get("mem"));
    }
}
