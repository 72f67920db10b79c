package dev.slackline.internal.evaluation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Each letter of an expectation is a vertex's class. */
class EquivalentVerticesTest {
    @Test
    void lanesOnTheSameNodesAreOneClassInEachOperator() {
        assertEquals("aab ccd", classes(lanes(2, 3), 0, 0, 1, 2, 2, 2));
    }

    @Test
    void aDifferenceSpreadsUpAndDownALane() {
        assertEquals("aab ccd eef", classes(lanes(3, 3), 0, 0, 0, 0, 0, 1, 0, 0, 0));
    }

    @Test
    void verticesWithAnotherRateOrOtherEdgesStayApart() {
        Graph skewed = compile(app -> app.operator("a", op -> op.rate(1)).operator("b", op -> op.parallelism(3)).stream(
                "a", "b", stream -> stream.weights(1, 1, 2)));
        assertEquals("a bbc", classes(skewed, 0, 0, 0, 0));
        Graph global = compile(app -> app.operator("a", op -> {}).operator("b", op -> op.parallelism(3)).stream(
                "a", "b", stream -> stream.grouping(Grouping.GLOBAL)));
        assertEquals("a bcc", classes(global, 0, 0, 0, 0));
    }

    /** The classes of any placement hold to the definition. */
    @Property(tries = 2000, seed = "1", shrinking = ShrinkingMode.OFF)
    void theMembersOfAClassHaveTheSameClassesAroundThem(@ForAll long seed) {
        Random random = new Random(seed);
        Graph graph = compile(app -> {
            for (int operator = 0; operator < 6; operator++) {
                app.operator(
                        "o" + operator, op -> op.parallelism(List.of(2, 4, 4, 6).get(random.nextInt(4))));
                if (operator > 0) {
                    app.stream(
                            "o" + random.nextInt(operator),
                            "o" + operator,
                            stream -> stream.size(random.nextInt(2))
                                    .grouping(random.nextInt(4) == 0 ? Grouping.SHUFFLE : Grouping.FORWARD));
                }
            }
        });
        int[] nodeOf =
                random.ints(graph.vertexCount, 0, 12).map(draw -> draw / 11).toArray();
        String classOf = classes(graph, nodeOf).replace(" ", "");
        Edges edges = graph.edges;
        IntFunction<List<Object>> around = vertex -> List.of(
                nodeOf[vertex],
                graph.operatorOf[vertex],
                IntStream.range(0, edges.count)
                        .filter(edge -> edges.source[edge] == vertex || edges.target[edge] == vertex)
                        .mapToObj(edge -> "" + classOf.charAt(edges.source[edge]) + classOf.charAt(edges.target[edge])
                                + edges.size[edge])
                        .sorted()
                        .toList());
        for (int vertex : graph.vertices) {
            assertEquals(around.apply(classOf.indexOf(classOf.charAt(vertex))), around.apply(vertex));
        }
    }

    private static Graph lanes(int length, int width) {
        return compile(app -> {
            for (int k = 0; k < length; k++) {
                app.operator("o" + k, op -> op.parallelism(width));
                if (k > 0) {
                    app.stream("o" + (k - 1), "o" + k, stream -> stream.grouping(Grouping.FORWARD));
                }
            }
        });
    }

    private static Graph compile(Consumer<Application.Builder> application) {
        return Terms.compile(Problem.builder()
                .application("app", application)
                .nodes("n", 3, node -> {})
                .build());
    }

    private static String classes(Graph graph, int... nodeOf) {
        EquivalentVertices equivalent = new EquivalentVertices(graph, nodeOf);
        equivalent.find(0, graph.vertexCount);
        char[] letter = new char[graph.vertexCount];
        char next = 'a';
        StringBuilder text = new StringBuilder();
        for (int vertex : graph.vertices) {
            int twin = equivalent.previous[vertex];
            letter[vertex] = twin == EquivalentVertices.NONE ? next++ : letter[twin];
            assertTrue(twin == EquivalentVertices.NONE || equivalent.next[twin] == vertex);
            text.append(vertex > 0 && graph.operatorOf[vertex] != graph.operatorOf[vertex - 1] ? " " : "")
                    .append(letter[vertex]);
        }
        return text.toString();
    }
}
