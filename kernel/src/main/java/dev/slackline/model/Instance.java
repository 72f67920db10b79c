package dev.slackline.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread of an operator: a vertex of the graph. Equal when all three parts are. */
public final class Instance {
    private final String application;
    private final String operator;
    private final int index;

    private Instance(String application, String operator, int index) {
        this.application = Objects.requireNonNull(application);
        this.operator = Objects.requireNonNull(operator);
        this.index = index;
    }

    /** Names instance {@code index}, counted from 0, of an operator. */
    public static Instance of(String application, String operator, int index) {
        Instance instance = new Instance(application, operator, index);
        Checks.notNegativeCount(instance, "instance", index);
        return instance;
    }

    /** The id of its application. */
    public String application() {
        return application;
    }

    /** The id of its operator. */
    public String operator() {
        return operator;
    }

    /** Its number within the operator, from 0. */
    public int index() {
        return index;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Instance that
                && index == that.index
                && operator.equals(that.operator)
                && application.equals(that.application);
    }

    @Override
    public int hashCode() {
        // Ids such as v1, v2 differ by small numbers, as indices do; a large odd factor keeps the two apart.
        return (application.hashCode() * 0x01000193 + operator.hashCode()) * 0x9E3779B1 + index;
    }

    /** Returns {@code application/operator#index}. */
    @Override
    public String toString() {
        return application + "/" + operator + "#" + index;
    }
}
