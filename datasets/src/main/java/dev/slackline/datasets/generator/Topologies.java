package dev.slackline.datasets.generator;

import dev.slackline.datasets.generator.Topology.Arc;
import dev.slackline.model.Grouping;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The graphs of the generated stream families. Each has exactly the given number of instances. */
final class Topologies {
    private static final int MOST_INPUTS = 3;
    private static final int WIDE_STAGES = 10;
    private static final List<Grouping> GROUPINGS =
            List.of(Grouping.FORWARD, Grouping.FORWARD, Grouping.SHUFFLE, Grouping.FIELDS);

    private Topologies() {}

    /** Layers of equal width. A vertex reads one to three of the layer before, and now and then of an earlier one. */
    static Topology layered(Rng rng, int vertices) {
        int width = (int) (1.5 * Math.sqrt(vertices));
        List<Arc> arcs = new ArrayList<>();
        for (int vertex = width; vertex < vertices; vertex++) {
            int layer = vertex / width;
            Set<Integer> inputs = new LinkedHashSet<>();
            for (int wanted = 1 + rng.below(MOST_INPUTS); wanted > 0; wanted--) {
                int back = inputs.isEmpty() || rng.chance(0.7) ? 1 : 1 + rng.below(Math.min(layer, 4));
                inputs.add((layer - back) * width + rng.below(width));
            }
            for (int input : inputs) {
                arcs.add(new Arc(input, vertex, Grouping.SHUFFLE));
            }
        }
        return new Topology(Collections.nCopies(vertices, 1), arcs);
    }

    /** Many sources that flow into one sink. It grows from the sink, at any vertex with room for another input. */
    static Topology tree(Rng rng, int vertices) {
        List<Arc> arcs = new ArrayList<>();
        int[] inputs = new int[vertices];
        int[] open = new int[vertices];
        int openCount = 0;
        open[openCount++] = vertices - 1;
        for (int vertex = vertices - 2; vertex >= 0; vertex--) {
            int slot = rng.below(openCount);
            arcs.add(new Arc(vertex, open[slot], Grouping.SHUFFLE));
            if (++inputs[open[slot]] == MOST_INPUTS) {
                open[slot] = open[--openCount];
            }
            open[openCount++] = vertex;
        }
        return new Topology(Collections.nCopies(vertices, 1), arcs);
    }

    static Topology seriesParallel(Rng rng, int vertices) {
        return new Topology(Collections.nCopies(vertices, 1), seriesParallelArcs(rng, vertices));
    }

    /** Small series-parallel applications whose operators have up to 8 instances. */
    static List<Topology> tenants(Rng rng, int vertices) {
        List<Topology> tenants = new ArrayList<>();
        for (int left = vertices; left > 0; ) {
            List<Integer> parallelism = new ArrayList<>();
            for (int operators = 6 + rng.below(9); operators > 0 && left > 0; operators--) {
                int instances = Math.min(left, 1 << rng.below(4));
                parallelism.add(instances);
                left -= instances;
            }
            List<Arc> arcs = new ArrayList<>();
            for (Arc arc : seriesParallelArcs(rng, parallelism.size())) {
                arcs.add(new Arc(arc.from(), arc.to(), GROUPINGS.get(rng.below(GROUPINGS.size()))));
            }
            tenants.add(new Topology(parallelism, arcs));
        }
        return tenants;
    }

    /** A pipeline of few operators with many instances, mostly joined all to all. */
    static Topology wide(Rng rng, int vertices) {
        int stages = Math.min(vertices, WIDE_STAGES);
        List<Integer> parallelism = new ArrayList<>();
        List<Arc> arcs = new ArrayList<>();
        for (int stage = 0; stage < stages; stage++) {
            parallelism.add((vertices + stage) / stages);
            if (stage > 0) {
                arcs.add(new Arc(stage - 1, stage, GROUPINGS.get(1 + rng.below(GROUPINGS.size() - 1))));
            }
        }
        return new Topology(parallelism, arcs);
    }

    /** The vertices from {@code first} to {@code last}, still to be wired between {@code from} and {@code to}. */
    private record Span(int from, int to, int first, int last) {}

    /** One source and one sink; the vertices between two others are split at random, in series or side by side. */
    private static List<Arc> seriesParallelArcs(Rng rng, int vertices) {
        List<Arc> arcs = new ArrayList<>();
        List<Span> spans = new ArrayList<>();
        if (vertices > 1) {
            spans.add(new Span(0, vertices - 1, 1, vertices - 2));
        }
        while (!spans.isEmpty()) {
            Span span = spans.remove(spans.size() - 1);
            int inner = span.last() - span.first() + 1;
            if (inner == 0) {
                arcs.add(new Arc(span.from(), span.to(), Grouping.SHUFFLE));
            } else if (inner > 1 && rng.chance(0.45)) {
                int cut = span.first() + rng.below(inner - 1);
                spans.add(new Span(span.from(), span.to(), span.first(), cut));
                spans.add(new Span(span.from(), span.to(), cut + 1, span.last()));
            } else {
                int joint = span.first() + rng.below(inner);
                spans.add(new Span(span.from(), joint, span.first(), joint - 1));
                spans.add(new Span(joint, span.to(), joint + 1, span.last()));
            }
        }
        return arcs;
    }
}
