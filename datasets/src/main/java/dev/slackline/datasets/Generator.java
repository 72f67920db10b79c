package dev.slackline.datasets;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * Makes seeded problems, each of which has a feasible placement. The same settings give the same problem on every
 * machine. Not thread-safe.
 *
 * <p>The families {@code layered}, {@code tree}, {@code series-parallel}, {@code tenants} and {@code wide} are stream
 * graphs on nodes of three speeds in racks. In {@code planted} and {@code planted-exclusive}, the least latency is {@link
 * #PLANTED_LATENCY} by construction.
 */
public final class Generator {
    /** The optimal latency of the planted families, in seconds. */
    public static final double PLANTED_LATENCY = 1000;

    private static final List<String> FAMILIES =
            List.of("layered", "tree", "series-parallel", "tenants", "wide", "planted", "planted-exclusive");
    private static final int MOST_VERTICES = 2_000_000;
    private static final int MOST_NODES = 20_000;

    private final String family;
    private int vertices = 100;
    private OptionalInt nodes = OptionalInt.empty();
    private long seed = 1;
    private boolean contention;

    /** A problem, and the placement that shows it to be feasible or, if planted, reaches its optimum. */
    record Witnessed(Problem problem, Placement witness) {}

    private Generator(String family) {
        this.family = family;
    }

    /** The names that {@link #of} takes. */
    public static List<String> families() {
        return FAMILIES;
    }

    /** Starts with one of {@link #families()}, in any letter case; throws {@link InvalidInputException} for another. */
    public static Generator of(String family) {
        String name = family.toLowerCase(Locale.ROOT);
        if (!FAMILIES.contains(name)) {
            throw InvalidInputException.unknown("generator", "family", family, FAMILIES);
        }
        return new Generator(name);
    }

    /** Sets the number of instances in all, from 1 to 2,000,000. Default 100. */
    public Generator vertices(int count) {
        vertices = checked("vertices", count, MOST_VERTICES);
        return this;
    }

    /** Sets the number of nodes, from 1 to 20,000. Default 1.5 x the square root of the vertices. */
    public Generator nodes(int count) {
        nodes = OptionalInt.of(checked("nodes", count, MOST_NODES));
        return this;
    }

    /** Sets the seed. Default 1. */
    public Generator seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** Sets {@link Problem#contention()}; with it, the load fills 60% of the cluster rather than 75%. Default false. */
    public Generator contention(boolean contention) {
        this.contention = contention;
        return this;
    }

    private static int checked(String what, int count, int most) {
        if (count < 1 || count > most) {
            throw new InvalidInputException(
                    "generator", String.format(Locale.ROOT, "%s must be from 1 to %,d, but is %,d", what, most, count));
        }
        return count;
    }

    /** Returns the problem. */
    public Problem generate() {
        return witnessed().problem();
    }

    Witnessed witnessed() {
        Dice dice = new Dice(seed);
        int nodeCount = nodes.orElse((int) Math.round(1.5 * Math.sqrt(vertices)));
        Problem.Builder problem = Problem.builder()
                .contention(contention)
                .description(
                        "Generated: " + family + ", " + vertices + " vertices, " + nodeCount + " nodes, seed " + seed);
        if (family.startsWith("planted")) {
            return new Planted(dice, vertices, nodeCount, family.endsWith("exclusive")).build(problem);
        }
        List<Shape> shapes = switch (family) {
            case "layered" -> List.of(Shapes.layered(dice, vertices));
            case "tree" -> List.of(Shapes.tree(dice, vertices));
            case "series-parallel" -> List.of(Shapes.seriesParallel(dice, vertices));
            case "tenants" -> Shapes.tenants(dice, vertices);
            default -> List.of(Shapes.wide(dice, vertices));
        };
        double fill = contention || family.equals("wide") ? 0.6 : 0.75;
        return new Workload(dice, shapes, nodeCount, fill).build(problem, family);
    }
}
