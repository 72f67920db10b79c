package dev.slackline.model;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What makes one placement better than another. Feasible always beats infeasible; then each figure breaks the ties of the
 * one before. The figures are {@code latency}, {@code meanLatency}, {@code power} (also called {@code energy}, which it
 * means in {@link Timing#EXCLUSIVE} timing), {@code traffic} and {@code nodesUsed}. Those not named follow in that order. {@code cost},
 * {@code crossRackTraffic}, {@code throughput}, which is the least strain, {@code imbalance}, and
 * {@code imbalance:NAME} for a resource, count only when named.
 * Among the named figures, a tie is anything within the {@linkplain #withTolerance tolerance}.
 */
public final class Objective {
    private static final List<String> FIGURES = List.of(
            "latency",
            "meanLatency",
            "power",
            "traffic",
            "nodesUsed",
            "cost",
            "crossRackTraffic",
            "throughput",
            "imbalance");

    /** A resource's name follows it. */
    private static final String IMBALANCE_OF = "imbalance:";

    private static final Pattern WITH_TOLERANCE = Pattern.compile("(?is)(.*)\\swithin\\s+(\\S*)\\s*");

    private static final double DEFAULT_TOLERANCE = 0.001;

    /** The least latency: the default. */
    public static final Objective LATENCY = parse("latency");

    private final List<String> figures;
    private final double tolerance;

    private Objective(Collection<String> figures, double tolerance) {
        this.figures = List.copyOf(figures);
        this.tolerance = tolerance;
    }

    /**
     * Reads figures separated by commas, such as {@code latency,power}, with the names that {@link #of} takes. A tolerance may follow,
     * as in {@code latency,power within 0.05}.
     */
    public static Objective parse(String text) {
        Matcher clauses = WITH_TOLERANCE.matcher(text);
        // A rule may be called "stay within zone".
        boolean tolerant = clauses.matches()
                && (clauses.group(2).matches("[-+.\\d].*")
                        || builtIn(clauses.group(1).replaceFirst(".*,", "").strip())
                                .isPresent());
        String[] names = Arrays.stream((tolerant ? clauses.group(1) : text).split(",", -1))
                .map(String::strip)
                .toArray(String[]::new);
        if (Arrays.asList(names).contains("")) {
            throw Checks.refuse(
                    "objective",
                    Checks.quote(text) + " lacks a name; use " + String.join(", ", FIGURES)
                            + ", imbalance:RESOURCE, energy or a rule's");
        }
        Objective objective = of(names[0], Arrays.copyOfRange(names, 1, names.length));
        try {
            return tolerant ? objective.withTolerance(Double.parseDouble(clauses.group(2))) : objective;
        } catch (NumberFormatException e) {
            throw Checks.refuse(
                    "objective", "tolerance must be a number such as 0.05, but is " + Checks.quote(clauses.group(2)));
        }
    }

    /**
     * Lists figures by name: Slackline's in any letter case, a problem's own soft rules and figures, and {@code soft}. A name that
     * the problem lacks is refused when it is placed.
     */
    public static Objective of(String first, String... later) {
        Set<String> figures = new LinkedHashSet<>();
        for (int k = -1; k < later.length; k++) {
            String name = k < 0 ? first : later[k];
            figures.add(builtIn(name).orElse(name));
        }
        return new Objective(figures, DEFAULT_TOLERANCE);
    }

    /** The usual spelling of one of Slackline's own figures. A resource's name keeps its letter case. */
    private static Optional<String> builtIn(String name) {
        if (name.regionMatches(true, 0, IMBALANCE_OF, 0, IMBALANCE_OF.length())) {
            return Optional.of(IMBALANCE_OF + name.substring(IMBALANCE_OF.length()));
        }
        return name.equalsIgnoreCase("energy")
                ? Optional.of("power")
                : FIGURES.stream().filter(name::equalsIgnoreCase).findFirst();
    }

    /**
     * Sets how much of an earlier named figure may be given up for a later one: all values within this fraction of the best
     * found count as equal. So {@code latency,power} with 0.05 is the least power within 5% of the best latency. The default
     * is 0.001. With one named figure it has no effect.
     *
     * @throws InvalidInputException if the fraction is negative or not finite
     */
    public Objective withTolerance(double fraction) {
        return new Objective(figures, Checks.nonNegative("objective", "tolerance", fraction));
    }

    /** See {@link #withTolerance}. */
    public double tolerance() {
        return tolerance;
    }

    /** The figures that it names, first to last, with {@code energy} spelt {@code power}. */
    public List<String> figures() {
        return figures;
    }

    /** Those of its {@link #figures} that only a problem's own rules can define. */
    public List<String> userFigures() {
        return figures.stream().filter(name -> builtIn(name).isEmpty()).toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Objective that && figures.equals(that.figures) && tolerance == that.tolerance;
    }

    @Override
    public int hashCode() {
        return Objects.hash(figures, tolerance);
    }

    /** Returns the text that {@link #parse} reads. */
    @Override
    public String toString() {
        return String.join(",", figures) + (tolerance == DEFAULT_TOLERANCE ? "" : " within " + tolerance);
    }
}
