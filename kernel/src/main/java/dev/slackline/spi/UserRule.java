package dev.slackline.spi;

import dev.slackline.internal.measure.Amounts;
import dev.slackline.model.InvalidInputException;
import java.util.Objects;

/**
 * A rule or a figure of one's own: a name and a {@link Measure}. Immutable and thread-safe.
 *
 * <pre>{@code
 * UserRule licence = UserRule.hard("licence", Measures.nodesOver(8, Selection.of("fraud", "score")));
 * Problem licensed = problem.toBuilder().rule(licence).build();
 * }</pre>
 */
public final class UserRule {
    /** The name of the figure that sums all soft rules. If an objective leaves it out, it follows the named figures. */
    public static final String SOFT = "soft";

    /** How a measure counts. */
    public enum Kind {
        /** A placement is feasible only if the measure is 0. It is graver than the service levels alone. */
        HARD,
        /** Weight times measure is a figure of the rule's name, and a part of {@link UserRule#SOFT}. */
        SOFT,
        /** The measure is a figure, which counts only when an objective names it. */
        FIGURE
    }

    private final String name;
    private final Kind kind;
    private final double weight;
    private final Measure measure;

    private UserRule(String name, Kind kind, double weight, Measure measure) {
        if (name.isBlank() || name.contains(",") || name.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidInputException(
                    "rule", "its name must not be blank, or hold a comma or a control character");
        }
        this.name = name;
        this.kind = kind;
        this.weight = Amounts.checked(toString(), "the weight", weight);
        this.measure = Objects.requireNonNull(measure);
    }

    /** A rule that must hold. Here and below, the name must be none of a built-in rule or figure. */
    public static UserRule hard(String name, Measure measure) {
        return new UserRule(name, Kind.HARD, 1, measure);
    }

    /** A preference that costs so much for each unit of its measure. */
    public static UserRule soft(String name, double weight, Measure measure) {
        return new UserRule(name, Kind.SOFT, weight, measure);
    }

    /** A figure for results and objectives, which no value violates. */
    public static UserRule figure(String name, Measure measure) {
        return new UserRule(name, Kind.FIGURE, 1, measure);
    }

    /** The name in objectives, figures and violations, unique in a problem. */
    public String name() {
        return name;
    }

    /** How it counts. */
    public Kind kind() {
        return kind;
    }

    /** The weight of a soft rule, and otherwise 1. */
    public double weight() {
        return weight;
    }

    /** What it measures. */
    public Measure measure() {
        return measure;
    }

    /** Returns the words that name it in messages. */
    @Override
    public String toString() {
        return (kind == Kind.FIGURE ? "figure" : "rule") + " \"" + name + "\"";
    }
}
