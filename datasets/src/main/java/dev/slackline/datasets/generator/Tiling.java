package dev.slackline.datasets.generator;

import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Instance;
import dev.slackline.model.Link;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Copies of a few kinds of {@link Tile}, shuffled into one problem. Any job may run on any node, yet tiles share no node, rack
 * or link, so feasible placements of the tiles, side by side, are a feasible placement of the whole.
 */
public final class Tiling {
    private static final int VERTICES_OF_A_TILE = 16;
    private static final int NODES_OF_A_TILE = 5;
    private static final int MOST_SEEDS = 4;

    /** The model's limit on nodes times operators that have {@code costs} or {@code requires}. */
    private static final long MOST_PAIRS = 50_000_000;

    private record Copy(String prefix, Generated tile) {
        /** An id of this copy, as another of the same kind has it. */
        String idIn(Copy other, String id) {
            return other.prefix + id.substring(prefix.length());
        }
    }

    private final Map<Tile.Kind, List<Copy>> copiesByKind = new LinkedHashMap<>();
    private final Problem problem;

    public Tiling(int vertices, OptionalInt givenNodes, boolean contention, long seed) {
        Rng rng = new Rng(seed);
        int mostTiles = givenNodes.orElse(Families.MOST_NODES) / NODES_OF_A_TILE;
        int tiles = Math.max(1, Math.min(vertices / VERTICES_OF_A_TILE, mostTiles));
        int nodes = givenNodes.orElse(tiles * NODES_OF_A_TILE);
        Tile.Setting setting = Tile.Setting.draw(rng, contention);
        int firstSeed = rng.below(Integer.MAX_VALUE - MOST_SEEDS);
        int seeds = 1 + rng.below(MOST_SEEDS);
        for (int k = 0; k < tiles; k++) {
            // The first tiles take what does not divide evenly.
            Tile.Kind kind = new Tile.Kind(
                    firstSeed + k % seeds,
                    (vertices + tiles - 1 - k) / tiles,
                    (nodes + tiles - 1 - k) / tiles,
                    (long) vertices * nodes <= MOST_PAIRS);
            String prefix = "t" + k + "-";
            copiesByKind
                    .computeIfAbsent(kind, unused -> new ArrayList<>())
                    .add(new Copy(prefix, Tile.generate(kind, setting, prefix)));
        }
        problem = assemble(rng, setting)
                .description(Families.description(Families.TILED, vertices, nodes, seed))
                .build();
    }

    public Problem problem() {
        return problem;
    }

    /** Asks for a placement of one tile of each kind, and repeats it on the copies. */
    public Placement placement(Function<Generated, Placement> ofTile) {
        Placement.Builder whole = Placement.builder();
        for (List<Copy> copies : copiesByKind.values()) {
            Copy first = copies.get(0);
            Placement part = ofTile.apply(first.tile);
            for (Copy copy : copies) {
                part.assignments()
                        .forEach((instance, node) -> whole.assign(
                                Instance.of(
                                        first.idIn(copy, instance.application()),
                                        instance.operator(),
                                        instance.index()),
                                first.idIn(copy, node)));
                part.states().forEach((node, state) -> whole.state(first.idIn(copy, node), state));
            }
        }
        return whole.build();
    }

    private Problem.Builder assemble(Rng rng, Tile.Setting setting) {
        List<Application> jobs = new ArrayList<>();
        List<Node> nodes = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        List<Link> rackLinks = new ArrayList<>();
        for (List<Copy> copies : copiesByKind.values()) {
            for (Copy copy : copies) {
                for (Application job : copy.tile.problem().applications()) {
                    List<Operator> operators = job.operators().stream()
                            .map(operator -> withCostsOnAll(operator, copy, copies))
                            .toList();
                    jobs.add(job.toBuilder().operators(operators).build());
                }
                Cluster cluster = copy.tile.problem().cluster();
                nodes.addAll(cluster.nodes());
                links.addAll(cluster.links());
                rackLinks.addAll(cluster.rackLinks());
            }
        }
        return Problem.builder()
                .contention(setting.contention())
                .applications(rng.shuffled(jobs))
                .cluster(setting.cluster()
                        .nodes(rng.shuffled(nodes))
                        .links(links)
                        .rackLinks(rackLinks)
                        .build());
    }

    /** The accelerators of all copies are alike, so that {@code costs} do not point a job to its own tile. */
    private static Operator withCostsOnAll(Operator operator, Copy own, List<Copy> copies) {
        Map<String, Double> costs = new LinkedHashMap<>();
        operator.costs().forEach((node, seconds) -> copies.forEach(copy -> costs.put(own.idIn(copy, node), seconds)));
        return operator.toBuilder().costs(costs).build();
    }
}
