package dev.slackline.bench;

import dev.slackline.Evaluator;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measures;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** What declared rules cost: the same prices and the same cycles of search, with and without them. */
public class UserRuleBenchmark extends Suite {
    private static final int PRICES_PER_APPLY = 100;
    private static final int MANY = 500;

    @Param(Problems.FLEET)
    public String problem;

    @Param({"none", "licence", "zone", "rack-sum", "spread", "500-by-node", "500-by-job"})
    public String rule;

    @Param("20")
    public int cycles;

    private Problem ruled;
    private Evaluator evaluator;
    private Draws vertices;
    private Draws nodes;

    @Setup
    public void declare() {
        Problem given = Problems.load(problem);
        Problem plain = given.withNodes(given.cluster().members().stream()
                .collect(Collectors.toMap(Node::id, member -> node -> node.label(member.id()))));
        ruled = plain.toBuilder().rules(rulesFor(plain)).build();
        evaluator = Slackline.evaluator(ruled, Problems.firstPlacement(plain));
        vertices = Draws.below(evaluator.vertexCount(), 1);
        nodes = Draws.below(evaluator.nodeCount(), 2);
    }

    private List<UserRule> rulesFor(Problem plain) {
        return switch (rule) {
            case "none" -> List.of();
            case "500-by-node" ->
                IntStream.range(0, MANY).mapToObj(k -> onOneNode(plain, k)).toList();
            case "500-by-job" ->
                IntStream.range(0, MANY).mapToObj(k -> onOneJob(plain, k)).toList();
            default -> List.of(ruleFor(plain));
        };
    }

    /** A limit on the instances of a node, hard and soft in turn. */
    private static UserRule onOneNode(Problem plain, int k) {
        List<Node> members = plain.cluster().members();
        Scope node = Scope.labelled(members.get(k % members.size()).id());
        return k % 2 == 0
                ? UserRule.hard("most " + k, Measures.sumOver(200, node, Selection.all(), operator -> 1))
                : UserRule.soft("few " + k, 1, Measures.sumOver(20, node, Selection.all(), operator -> 1));
    }

    /** A rule of one of four kinds on an operator. */
    private static UserRule onOneJob(Problem plain, int k) {
        Application job = plain.applications().get(k % plain.applications().size());
        int round = k / plain.applications().size();
        Operator operator = job.operators().get(round % job.operators().size());
        Selection own = Selection.of(job.id(), operator.id());
        return switch (k % 4) {
            case 0 -> UserRule.hard("nodes " + k, Measures.nodesOver(operator.parallelism(), own));
            case 1 -> UserRule.hard("sum " + k, Measures.sumOver(operator.parallelism(), Scope.RACK, own, each -> 1));
            case 2 -> UserRule.soft("spread " + k, 1, Measures.spread(2, Scope.NODE, own));
            default ->
                UserRule.soft(
                        "near " + k,
                        1,
                        Measures.near(
                                Scope.RACK,
                                own,
                                Selection.of(job.id(), job.operators().get(0).id())));
        };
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
