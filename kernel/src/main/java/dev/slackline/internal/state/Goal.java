package dev.slackline.internal.state;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Objective;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An objective as an order on scores: by each rule's excess, gravest first, and then figure by figure. */
public final class Goal implements Comparator<Score> {
    /** All figures, in the order in which they decide. */
    public final List<Figure> figures;

    /** How many of {@link #figures} the objective names itself. */
    public final int named;

    private final boolean exclusive;

    public Goal(Objective objective, Graph graph) {
        Set<Figure> order = new LinkedHashSet<>();
        for (String label : objective.figures()) {
            for (Figure figure : graph.dimensions.figures) {
                if (figure.label.equals(label)) {
                    order.add(figure);
                }
            }
        }
        named = order.size();
        order.addAll(graph.dimensions.figures);
        figures = List.copyOf(order);
        exclusive = graph.exclusive;
    }

    public Figure first() {
        return figures.get(0);
    }

    public double value(Score score, Figure figure) {
        return switch (figure.kind) {
            case LONGEST_PATH -> score.latency;
            case MEAN_PATH -> score.meanLatency;
            case SUM -> exclusive && figure == Figure.POWER ? score.energy : score.sums[figure.index];
        };
    }

    /** Negative if a is better, 0 if they tie in everything. */
    @Override
    public int compare(Score a, Score b) {
        return compare(a, b, figures.size());
    }

    /** As {@link #compare(Score, Score)}, heeding only the first so many figures. */
    public int compare(Score a, Score b, int heeded) {
        int order = compareExcess(a, b);
        for (int k = 0; order == 0 && k < heeded; k++) {
            order = Tolerance.compare(value(a, figures.get(k)), value(b, figures.get(k)));
        }
        return order;
    }

    /** Negative if a breaks the rules less gravely. The service levels decide last, also after a problem's own rules. */
    public static int compareExcess(Score a, Score b) {
        int order = compareExcess(a, b, 0, Rule.MAX_LATENCY.rank);
        order = order != 0 ? order : compareExcess(a, b, Rule.BUILT_IN, a.excess.length);
        return order != 0 ? order : compareExcess(a, b, Rule.MAX_LATENCY.rank, Rule.BUILT_IN);
    }

    private static int compareExcess(Score a, Score b, int firstRank, int endRank) {
        int order = 0;
        for (int rank = firstRank; order == 0 && rank < endRank; rank++) {
            order = Tolerance.compare(a.excess[rank], b.excess[rank]);
        }
        return order;
    }
}
