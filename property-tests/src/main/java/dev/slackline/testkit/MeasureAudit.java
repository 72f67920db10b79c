package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import dev.slackline.spi.PlacementView;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares a measure's price of a move with its value as a whole. */
final class MeasureAudit {
    private static final int WALKS = 8;
    private static final int MOVES_PER_WALK = 100;

    private final Measure measure;
    private final Evaluator evaluator;
    private final PlacementView view;

    MeasureAudit(Problem problem, Measure measure) {
        this.measure = measure;
        Problem plain = problem.toBuilder().rules(List.of()).build();
        evaluator = Slackline.evaluator(
                plain,
                Slackline.place(plain, Options.iterations(0).withAlgorithm("round-robin"))
                        .placement());
        view = evaluator.view();
    }

    void check() {
        SplittableRandom random = new SplittableRandom(1);
        for (int walk = 0; walk < WALKS && view.vertexCount() > 0; walk++) {
            // Few nodes make instances meet, and many keep them apart.
            int nodes = walk % 2 == 0 ? view.nodeCount() : 1 + random.nextInt(view.nodeCount());
            evaluator.reset(random.ints(view.vertexCount(), 0, nodes).toArray());
            for (int step = 0; step < MOVES_PER_WALK; step++) {
                int vertex = random.nextInt(view.vertexCount());
                int node = random.nextInt(view.nodeCount());
                if (isMispriced(vertex, node)) {
                    shrink(vertex, node);
                    throw new AssertionError(describe(vertex, node));
                }
                evaluator.move(vertex, node);
            }
        }
    }

    private boolean isMispriced(int vertex, int node) {
        if (view.nodeOf(vertex) == node) {
            return false;
        }
        double before = measure.of(view);
        double after = measure.of(view.withMove(vertex, node));
        return !Expect.isClose(after, measure.afterMove(view, before, vertex, node), Math.max(before, after));
    }

    /** Gathers on the first node every instance that the failure does not need elsewhere. */
    private void shrink(int vertex, int node) {
        for (boolean simpler = true; simpler; ) {
            simpler = false;
            for (int other = 0; other < view.vertexCount(); other++) {
                if (view.nodeOf(other) != 0) {
                    evaluator.move(other, 0);
                    if (isMispriced(vertex, node)) {
                        simpler = true;
                    } else {
                        evaluator.undo();
                    }
                }
            }
        }
    }

    private String describe(int vertex, int node) {
        String elsewhere = IntStream.range(0, view.vertexCount())
                .filter(other -> view.nodeOf(other) != 0)
                .mapToObj(other -> view.instance(other) + " on "
                        + view.node(view.nodeOf(other)).id())
                .collect(Collectors.joining(", "));
        return "With all instances on " + view.node(0).id() + (elsewhere.isEmpty() ? "" : " but " + elsewhere)
                + ", the move of " + view.instance(vertex) + " to "
                + view.node(node).id() + " is priced at " + measure.afterMove(view, measure.of(view), vertex, node)
                + " and gives " + measure.of(view.withMove(vertex, node));
    }
}
