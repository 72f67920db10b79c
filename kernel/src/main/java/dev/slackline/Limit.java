package dev.slackline;

import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.term.Wording;

/** How much of one limit a placement uses. Immutable and thread-safe. */
public final class Limit {
    private final String rule;
    private final String subject;
    private final double used;
    private final double available;
    private final double background;

    Limit(Rule rule, String subject, double used, double available, double background) {
        this.rule = rule.label;
        this.subject = subject;
        this.used = used;
        this.available = available;
        this.background = background;
    }

    /** The name of its rule, as in {@link Violation#rule()}. */
    public String rule() {
        return rule;
    }

    /** What it limits, in words for people, such as {@code memory of n-3}. */
    public String subject() {
        return subject;
    }

    /** What the placement needs, in the rule's unit. */
    public double used() {
        return used;
    }

    /** What there is, in the rule's unit; above 0. */
    public double available() {
        return available;
    }

    /** The cores of {@link #used()} that are background load; 0 for any rule but {@code cpu}. */
    public double background() {
        return background;
    }

    /** Used over available; above 1 if the limit is exceeded. */
    public double share() {
        return used / available;
    }

    @Override
    public String toString() {
        return rule + ": " + subject + " at " + Wording.number(100 * share()) + "%";
    }
}
