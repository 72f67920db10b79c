package dev.slackline.internal.term;

import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Imbalance;
import dev.slackline.internal.state.ImbalanceSums;
import dev.slackline.internal.state.Loads;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The figures {@code imbalance} and {@code imbalance:NAME}. */
public final class ImbalanceTerms {
    public static final String OF_CORES = "imbalance";

    private static final String PREFIX = OF_CORES + ":";

    private ImbalanceTerms() {}

    /** Those that an objective names, with the indices from {@code firstIndex} on. */
    static List<Term> of(Problem problem, Objective objective, int firstIndex) {
        List<Term> terms = new ArrayList<>();
        for (String label : objective.figures()) {
            if (label.equals(OF_CORES) || label.startsWith(PREFIX)) {
                checkResource(problem, label);
                Figure figure = Figure.imbalance(firstIndex + terms.size(), label);
                terms.add(new FigureTerm(figure, (graph, table) -> add(figure, graph, table), bounds -> 0));
            }
        }
        return terms;
    }

    /** The {@code imbalance} of a placement whose score need not hold it. */
    public static double ofCores(Loads loads) {
        Graph graph = loads.graph;
        ImbalanceSums sums =
                new ImbalanceSums(Figure.imbalance(-1, OF_CORES), Imbalance.ofCores(graph, graph.dimensions.cpu));
        for (int node = 0; node < graph.nodes.count; node++) {
            sums.set(node, loads.load(node));
        }
        return sums.value();
    }

    /** A resource that nothing demands has no row, and so its imbalance stays 0. */
    private static void add(Figure figure, Graph graph, Dimensions.Builder table) {
        if (figure.label.equals(OF_CORES)) {
            table.imbalance(figure, Imbalance.ofCores(graph, table.cpu()));
        } else {
            table.resourceNamed(figure.label.substring(PREFIX.length()))
                    .ifPresent(row -> table.imbalance(figure, Imbalance.ofResource(graph, row)));
        }
    }

    private static void checkResource(Problem problem, String label) {
        if (label.startsWith(PREFIX)) {
            Set<String> known = new TreeSet<>();
            problem.cluster()
                    .nodes()
                    .forEach(node -> known.addAll(node.resources().keySet()));
            String name = label.substring(PREFIX.length());
            if (!known.contains(name)) {
                throw InvalidInputException.unknown("objective", "resource", name, known);
            }
        }
    }
}
