package dev.slackline.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What makes one placement better than another. Feasible always beats infeasible; then each figure breaks the ties of the
 * one before. The figures are {@code latency}, {@code meanLatency}, {@code power} (also called {@code energy}, which it
 * means in {@link Timing#EXCLUSIVE} timing), {@code traffic} and {@code nodesUsed}. Those not named follow in that order. {@code cost},
 * {@code crossRackTraffic} and {@code throughput}, which is the least strain, count only when named.
 */
public final class Objective {
    private static final List<String> FIGURES = List.of(
            "latency", "meanLatency", "power", "traffic", "nodesUsed", "cost", "crossRackTraffic", "throughput");

    /** The least latency: the default. */
    public static final Objective LATENCY = parse("latency");

    private final List<String> figures;

    private Objective(List<String> figures) {
        this.figures = figures;
    }

    /** Reads figures separated by commas, such as {@code latency,power}, in any letter case. */
    public static Objective parse(String text) {
        Set<String> figures = new LinkedHashSet<>();
        for (String part : text.split(",", -1)) {
            String name = part.strip().equalsIgnoreCase("energy") ? "power" : part.strip();
            figures.add(FIGURES.stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> Checks.refuse(
                            "objective",
                            Checks.quote(name) + " is no figure; use " + String.join(", ", FIGURES) + " or energy")));
        }
        return new Objective(List.copyOf(figures));
    }

    /**
     * Lists figures by name. Unlike {@link #parse}, it also takes the names of a problem's own soft rules and figures, and
     * {@code soft}. A name that the problem lacks is refused when it is placed.
     */
    public static Objective of(String first, String... later) {
        Set<String> figures = new LinkedHashSet<>();
        for (int k = -1; k < later.length; k++) {
            String name = k < 0 ? first : later[k];
            figures.add(
                    name.equalsIgnoreCase("energy")
                            ? "power"
                            : FIGURES.stream()
                                    .filter(name::equalsIgnoreCase)
                                    .findFirst()
                                    .orElse(name));
        }
        return new Objective(List.copyOf(figures));
    }

    /** The figures that it names, first to last, with {@code energy} spelt {@code power}. */
    public List<String> figures() {
        return figures;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Objective that && figures.equals(that.figures);
    }

    @Override
    public int hashCode() {
        return figures.hashCode();
    }

    /** Returns the text that {@link #parse} reads. */
    @Override
    public String toString() {
        return String.join(",", figures);
    }
}
