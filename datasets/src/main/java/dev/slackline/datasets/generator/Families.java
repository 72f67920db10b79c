package dev.slackline.datasets.generator;

import dev.slackline.model.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Finds the generator of a family by its name. */
public final class Families {
    public static final double PLANTED_LATENCY = 1000;
    public static final int MOST_NODES = 20_000;
    static final String TILED = "tiled";
    public static final List<String> NAMES = Stream.of(
                    Stream.of("layered", "tree", "series-parallel", "tenants", "wide", "planted", "planted-exclusive"),
                    Arrays.stream(FleetVariant.values()).map(FleetVariant::family),
                    Stream.of(TILED))
            .flatMap(names -> names)
            .toList();

    private Families() {}

    public static boolean hasContentionByDefault(String family) {
        return isFleet(family) || family.equals(TILED);
    }

    private static boolean isFleet(String family) {
        return FleetVariant.of(family).isPresent();
    }

    /** Takes one of {@link #NAMES}. */
    public static Generated generate(String family, int vertices, OptionalInt nodes, boolean contention, long seed) {
        if (family.equals(TILED)) {
            Tiling tiling = new Tiling(vertices, nodes, contention, seed);
            return new Generated(tiling.problem(), tiling.placement(Generated::placement));
        }
        Rng rng = new Rng(seed);
        Problem.Builder problem = Problem.builder().contention(contention);
        if (isFleet(family)) {
            FleetGenerator fleet =
                    new FleetGenerator(rng, FleetVariant.of(family).orElseThrow(), vertices, nodes);
            return fleet.build(problem.description(description(family, vertices, fleet.nodeCount(), seed)));
        }
        int nodeCount = nodes.orElse((int) Math.round(1.5 * Math.sqrt(vertices)));
        problem.description(description(family, vertices, nodeCount, seed));
        if (family.startsWith("planted")) {
            return new PlantedGenerator(rng, vertices, nodeCount, family.endsWith("exclusive")).build(problem);
        }
        List<Topology> topologies = switch (family) {
            case "layered" -> List.of(Topologies.layered(rng, vertices));
            case "tree" -> List.of(Topologies.tree(rng, vertices));
            case "series-parallel" -> List.of(Topologies.seriesParallel(rng, vertices));
            case "tenants" -> Topologies.tenants(rng, vertices);
            default -> List.of(Topologies.wide(rng, vertices));
        };
        double fill = contention || family.equals("wide") ? 0.6 : 0.75;
        return new StreamGenerator(rng, topologies, nodeCount, fill).build(problem, family);
    }

    static String description(String family, int vertices, int nodes, long seed) {
        return "Generated: " + family + ", " + vertices + " vertices, " + nodes + " nodes, seed " + seed;
    }
}
