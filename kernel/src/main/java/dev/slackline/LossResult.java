package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.size.SizeSearch;
import dev.slackline.internal.tally.CrossRackBytes;
import dev.slackline.internal.term.FigureTerm;
import dev.slackline.model.Placement;
import java.util.Arrays;
import java.util.List;

/** How a sized problem runs on when one node, or one rack, is lost. Immutable and thread-safe. */
public final class LossResult {
    private final Graph graph;
    private final SizeSearch.AfterLoss loss;
    private final int forcedMoves;
    private final int otherMoves;
    private final double cost;

    LossResult(Evaluation plan, SizeSearch.AfterLoss loss) {
        this.loss = loss;
        graph = plan.graph;
        int[] after = loss.solution().nodeOf;
        forcedMoves = (int)
                Arrays.stream(plan.loads.nodeOf).filter(loss.nodes()::contains).count();
        otherMoves = (int) Arrays.stream(graph.vertices)
                        .filter(vertex -> plan.loads.nodeOf[vertex] != after[vertex])
                        .count()
                - forcedMoves;
        cost = FigureTerm.cost(plan.loads, CrossRackBytes.of(graph, after));
    }

    /** The id of the node or the rack; empty for the nodes that have no rack. */
    public String lost() {
        return loss.id();
    }

    /** The ids of the plan's nodes that are lost. */
    public List<String> nodes() {
        return loss.nodes().intStream().mapToObj(graph.nodes::id).toList();
    }

    /** How many instances ran on them. */
    public int forcedMoves() {
        return forcedMoves;
    }

    /** How many other instances move, to keep the rules. */
    public int otherMoves() {
        return otherMoves;
    }

    /** The cost of an hour from then on, with the lost nodes still paid for. */
    public double cost() {
        return cost;
    }

    /** A feasible placement without them, made on each call. */
    public Placement placement() {
        return Placements.named(graph, loss.solution());
    }
}
