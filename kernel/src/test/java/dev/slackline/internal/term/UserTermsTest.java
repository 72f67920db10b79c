package dev.slackline.internal.term;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Symmetry;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Measures;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What users' measures declare in the table, on three equal nodes of which the last has a label, and three equal operators. */
class UserTermsTest {
    private static final Selection FIRST_TWO = Selection.of("app", "a", "b");
    private static final Selection LAST = Selection.of("app", "c");
    private static final Scope LABELLED = Scope.labelled("gpu");

    @Test
    void aMeasureTellsApartWhatItReadsAndNothingElse() {
        assertTwins("0 0 0, 0 0 2", Measures.nodesOver(1, FIRST_TWO));
        assertTwins("0 0 0, 0 0 2", Measures.apart(Scope.NODE, FIRST_TWO, Selection.all()));
        assertTwins("0 0 1, 0 0 2", Measures.together(LABELLED, Selection.all(), LAST));
        assertTwins(
                "0 0 1, 0 1 1",
                Measures.sumOver(1, LABELLED, Selection.all(), op -> op.id().equals("a") ? 2 : 1));
        assertTwins(
                "0 1 1, 0 0 2",
                Measures.cost(FIRST_TWO, (instance, node) -> node.id().equals("n-0") ? 1 : 0));
        assertTwins(
                "0 0 0, 0 1 1",
                Measures.cost(
                        Selection.all(), (instance, node) -> instance.operator().equals("a") ? 1 : 2));
        assertTwins("0 0 1, 0 0 2", Measures.spread(2, LABELLED, FIRST_TWO));
        assertTwins("0 0 0, 0 0 2", Measures.near(Scope.NODE, FIRST_TWO, LAST));
        assertTwins("0 1 2, 0 0 2", Measures.nodeCost(LAST, List.of(op -> 1), node -> sums -> sums[0]));
        assertTwins("0 1 2, 0 1 2", placement -> 0);
    }

    @Test
    void aTallyConcernsOnlyItsVerticesAndHasAScale() {
        assertRow("[0, 1] 1.414", Measures.nodesOver(1, FIRST_TWO));
        assertRow("[0, 1] 0.5", Measures.apart(Scope.NODE, Selection.of("app", "a"), FIRST_TWO));
        assertRow("[0, 1] 1.5", Measures.sumOver(1, Scope.NODE, FIRST_TWO, op -> 3));
        assertRow("[2] 2", Measures.cost(LAST, (instance, node) -> node.labels().isEmpty() ? 3 : 0));
        assertRow("[0, 1, 2] 7", placement -> 5 + placement.nodeOf(2));
        assertRow("[0, 1, 2] 1", placement -> 0);
    }

    @Test
    void theSoftRulesAreBoundedByTheirCheapestNodes() {
        Measure cost =
                Measures.cost(FIRST_TWO, (instance, node) -> node.labels().isEmpty() ? 3 : 1);
        Graph graph = compile(
                UserRule.soft("own", 2, cost),
                UserRule.figure("plain", cost),
                UserRule.soft("pairs", 5, Measures.apart(Scope.NODE, LAST, FIRST_TWO)));
        Bounds bounds = new Bounds(graph);
        assertEquals(
                List.of("soft 4.0", "own 4.0", "plain 2.0", "pairs 0.0"),
                graph.dimensions.figures.stream()
                        .filter(figure -> figure.index >= Figure.BUILT_IN_SUMS)
                        .map(figure -> figure + " " + bounds.of(figure))
                        .toList());
    }

    @Test
    void eachRuleHasItsOwnRankAndOnlySoftOnesAreSummed() {
        Measure sum = Measures.sumOver(1, Scope.NODE, LAST, op -> 1);
        Dimensions table =
                compile(UserRule.hard("x", sum), UserRule.hard("y", sum), UserRule.figure("z", sum)).dimensions;
        assertEquals(
                "[z]",
                table.figures
                        .subList(Figure.DEFAULT_ORDER.size(), table.figures.size())
                        .toString());
        assertEquals(
                List.of(0, 0, 1),
                Arrays.stream(table.demanded).map(rows -> rows.length / 2).toList());
        assertEquals(
                "[x, soft]",
                compile(UserRule.soft("x", 1, sum))
                        .dimensions
                        .tallies[0]
                        .figures()
                        .toString());
    }

    @Test
    void aTakenNameOrABadAmountIsRefused() {
        for (String name : List.of("CPU", "latency", "cost", "strain")) {
            assertEquals(
                    "Slackline uses that name itself; choose another",
                    assertThrows(InvalidInputException.class, () -> compile(UserRule.figure(name, placement -> 0)))
                            .reason());
        }
        assertEquals(
                "figure \"own\": the cost of app/c#0 on node \"n-0\" must be from 0 to 1e100, but is -1.0",
                assertThrows(
                                InvalidInputException.class,
                                () -> compile(UserRule.figure("own", Measures.cost(LAST, (instance, node) -> -1))))
                        .getMessage());
    }

    /** The kinds of the nodes, and then each vertex's first twin. */
    private static void assertTwins(String expected, Measure measure) {
        Graph graph = compile(UserRule.figure("own", measure));
        assertEquals(expected, words(Symmetry.nodeKinds(graph)) + ", " + words(Symmetry.firstTwins(graph)));
    }

    private static String words(int[] numbers) {
        return Arrays.stream(numbers).mapToObj(Integer::toString).collect(Collectors.joining(" "));
    }

    private static void assertRow(String expected, Measure measure) {
        TallyRow row = compile(UserRule.figure("own", measure)).dimensions.tallies[0];
        assertEquals(
                expected,
                IntStream.range(0, 3).filter(row.concerns()).boxed().toList() + " " + Wording.number(row.typical()));
    }

    private static Graph compile(UserRule... rules) {
        Problem.Builder problem = Sketches.streams(
                        2,
                        node -> {},
                        app -> app.operator("a", op -> {})
                                .operator("b", op -> {})
                                .operator("c", op -> {}))
                .node("last", node -> node.label("gpu"));
        Arrays.stream(rules).forEach(problem::rule);
        return Terms.compile(problem.build());
    }
}
