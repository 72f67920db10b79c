package dev.slackline.bench;

import dev.slackline.Evaluator;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measures;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** What a declared rule costs: the same prices and the same cycles of search, with and without it. */
public class UserRuleBenchmark extends Suite {
    private static final int PRICES_PER_APPLY = 100;

    @Param(Problems.FLEET)
    public String problem;

    @Param({"none", "licence", "zone", "rack-sum", "spread"})
    public String rule;

    @Param("20")
    public int cycles;

    private Problem ruled;
    private Evaluator evaluator;
    private Draws vertices;
    private Draws nodes;

    @Setup
    public void declare() {
        Problem plain = Problems.load(problem);
        ruled = rule.equals("none")
                ? plain
                : plain.toBuilder().rule(ruleFor(plain)).build();
        evaluator = Slackline.evaluator(ruled, Problems.firstPlacement(plain));
        vertices = Draws.below(evaluator.vertexCount(), 1);
        nodes = Draws.below(evaluator.nodeCount(), 2);
    }

    /** Each rule concerns the last operator of every application. */
    private UserRule ruleFor(Problem plain) {
        Selection last = Selection.where((application, operator) -> operator.equals(
                application.operators().get(application.operators().size() - 1)));
        List<Node> members = plain.cluster().members();
        return switch (rule) {
            case "licence" -> UserRule.hard(rule, Measures.nodesOver(members.size() / 2, last));
            case "zone" ->
                UserRule.soft(
                        rule,
                        1,
                        Measures.cost(
                                last,
                                (instance, node) ->
                                        node.rack().equals(members.get(0).rack()) ? 0 : 1));
            case "rack-sum" ->
                UserRule.hard(
                        rule, Measures.sumOver(last.instances(plain).size() / 2.0, Scope.RACK, last, operator -> 1));
            case "spread" -> UserRule.soft(rule, 1, Measures.apart(Scope.NODE, last, last));
            default -> throw new InvalidInputException("benchmark", "there is no rule \"" + rule + '"');
        };
    }

    @Benchmark
    @OperationsPerInvocation(PRICES_PER_APPLY)
    public void priceMove(Blackhole sink) {
        if (!evaluator.undo()) {
            evaluator.move(vertices.next(), nodes.next());
        }
        for (int price = 0; price < PRICES_PER_APPLY; price++) {
            sink.consume(evaluator.priceMove(vertices.next(), nodes.next()));
        }
    }

    @Benchmark
    public void search() {
        Quality.note(Slackline.place(ruled, Options.iterations(cycles).withThreads(1)));
    }
}
