package dev.slackline;

import dev.slackline.internal.graph.Rule;
import java.util.List;
import java.util.Optional;

/** One limit that the move of an instance to a node would break, or break further. Immutable and thread-safe. */
public final class Obstacle {
    private final String rule;
    private final Optional<String> resource;
    private final double needed;
    private final double available;
    private final double background;
    private final List<Holder> holders;
    private final String message;

    Obstacle(Rule rule, double needed, double available, List<Holder> holders, String message) {
        this(rule, Optional.empty(), needed, available, 0, holders, message);
    }

    Obstacle(
            Rule rule,
            Optional<String> resource,
            double needed,
            double available,
            double background,
            List<Holder> holders,
            String message) {
        this.rule = rule.label;
        this.resource = resource;
        this.needed = needed;
        this.available = available;
        this.background = background;
        this.holders = holders;
        this.message = message;
    }

    /** The name of its rule, as in {@link Violation#rule()}. */
    public String rule() {
        return rule;
    }

    /** The resource concerned, if one is. */
    public Optional<String> resource() {
        return resource;
    }

    /** What would be needed after the move, in the rule's unit: by the instance and by all that is there already. */
    public double needed() {
        return needed;
    }

    /** What there is, in the rule's unit. */
    public double available() {
        return available;
    }

    /** The cores of {@link #needed()} that are background load; 0 for any rule but {@code cpu}. */
    public double background() {
        return background;
    }

    /** The operators that are in the way, the one that holds most first. */
    public List<Holder> holders() {
        return holders;
    }

    /** The obstacle in words, as a clause about the node, such as {@code lacks the label "edge"}. */
    public String message() {
        return message;
    }

    @Override
    public String toString() {
        return rule + ": " + message;
    }

    /** An operator whose instances use part of what a move needs. Immutable and thread-safe. */
    public static final class Holder {
        private final String application;
        private final String operator;
        private final double amount;

        Holder(String application, String operator, double amount) {
            this.application = application;
            this.operator = operator;
            this.amount = amount;
        }

        /** The id of its application. */
        public String application() {
            return application;
        }

        /** Its id. */
        public String operator() {
            return operator;
        }

        /** What its instances there use, in the rule's unit; their number for a rule that counts instances. */
        public double amount() {
            return amount;
        }

        @Override
        public String toString() {
            return application + "/" + operator;
        }
    }
}
