package dev.slackline.datasets;

import dev.slackline.datasets.generator.Families;
import dev.slackline.datasets.generator.Generated;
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
 * #PLANTED_LATENCY} by construction. {@code fleet} and its variants, such as {@code fleet-tight}, are many jobs of wide
 * operators with memory, spread rules and service levels, on four kinds of machine in three zones. {@code tiled} is copies of a few small problems with limits of every kind, shuffled into one cluster.
 */
public final class Generator {
    /** The optimal latency of the planted families, in seconds. */
    public static final double PLANTED_LATENCY = Families.PLANTED_LATENCY;

    private static final int MOST_VERTICES = 2_000_000;

    private final String family;
    private int vertices = 100;
    private OptionalInt nodes = OptionalInt.empty();
    private long seed = 1;
    private boolean contention;

    private Generator(String family) {
        this.family = family;
        contention = Families.hasContentionByDefault(family);
    }

    /** The names that {@link #of} takes. */
    public static List<String> families() {
        return Families.NAMES;
    }

    /** Starts with one of {@link #families()}, in any letter case; throws {@link InvalidInputException} for another. */
    public static Generator of(String family) {
        String name = family.toLowerCase(Locale.ROOT);
        if (!Families.NAMES.contains(name)) {
            throw InvalidInputException.unknown("generator", "family", family, Families.NAMES);
        }
        return new Generator(name);
    }

    /** Sets the number of instances in all, from 1 to 2,000,000. Default 100. */
    public Generator vertices(int count) {
        vertices = checked("vertices", count, MOST_VERTICES);
        return this;
    }

    /**
     * Sets the number of nodes, from 1 to 20,000. Default 1.5 x the square root of the vertices, what a fleet needs, or 5 for each tile of 16 vertices.
     * A fleet or a tile gets larger machines if they are too few.
     */
    public Generator nodes(int count) {
        nodes = OptionalInt.of(checked("nodes", count, Families.MOST_NODES));
        return this;
    }

    /** Sets the seed. Default 1. */
    public Generator seed(long seed) {
        this.seed = seed;
        return this;
    }

    /**
     * Sets {@link Problem#contention()}. Default true for fleets and {@code tiled}, and otherwise false. With it, a stream graph fills 60% of
     * the cluster rather than 75%.
     */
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
        return generated().problem();
    }

    /**
     * Returns a feasible placement of the problem that {@link #generate()} returns. It is optimal in the planted
     * families. In a fleet it puts job by job into one rack, and lane by lane on the first node with room.
     */
    public Placement placement() {
        return generated().placement();
    }

    private Generated generated() {
        return Families.generate(family, vertices, nodes, contention, seed);
    }
}
