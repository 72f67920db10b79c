package dev.slackline.internal.construct;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class GreedyAssignerTest {
    @Test
    void onlyAGraphInWhichNoRuleCanBindIsUnlimited() {
        assertTrue(GreedyAssigner.isUnlimited(graph(op -> {}, node -> node.bandwidth(1))));

        assertFalse(GreedyAssigner.isUnlimited(graph(op -> op.rate(1), node -> {})));
        assertFalse(GreedyAssigner.isUnlimited(graph(op -> op.demand("memory", 1), node -> {})));
        assertFalse(GreedyAssigner.isUnlimited(graph(op -> op.maxPerNode(1), node -> {})));
        assertFalse(GreedyAssigner.isUnlimited(graph(op -> op.maxPerRack(1), node -> {})));
        assertFalse(GreedyAssigner.isUnlimited(graph(op -> op.nodes(List.of("n-0")), node -> {})));
        assertFalse(
                GreedyAssigner.isUnlimited(graph(op -> {}, node -> node.cores(1).backgroundLoad(2))));
    }

    @Test
    void nextFitMakesLinearlyManyProbesWhenNothingFits() {
        Graph graph = graph(op -> {}, node -> {});
        NextFit nextFit = new NextFit(graph);
        AtomicInteger probes = new AtomicInteger();
        for (int vertex : graph.vertices) {
            assertEquals(Loads.NOWHERE, nextFit.find(vertex, 1, node -> probes.incrementAndGet() < 0));
        }

        assertTrue(probes.get() <= 16 * (graph.vertexCount + graph.nodes.count), probes::toString);
    }

    private static Graph graph(Consumer<Operator.Builder> operator, Consumer<Node.Builder> node) {
        return Terms.compile(Problem.builder()
                .application(
                        "job",
                        app -> app.operator(
                                "a", op -> operator.accept(op.parallelism(1000).work(1))))
                .nodes("n", 500, node)
                .build());
    }
}
