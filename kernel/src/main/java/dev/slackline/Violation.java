package dev.slackline;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.admission.Supply.Shortage;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.term.Wording;
import dev.slackline.spi.UserRule;
import java.util.Optional;
import java.util.OptionalInt;

/** One limit that a placement exceeds. Immutable and thread-safe. */
public final class Violation {
    private final String rule;
    private final double needed;
    private final double available;
    private final String message;
    private final boolean hard;
    private final Optional<String> application;
    private final Optional<String> operator;
    private final OptionalInt instance;
    private final Optional<String> node;
    private final Optional<String> resource;

    Violation(Graph graph, ViolationRecord found) {
        hard = true;
        rule = found.rule().label;
        needed = found.needed();
        available = found.available();
        message = found.message();
        application = named(found.application()).map(graph::applicationId);
        operator = named(found.operator()).map(number -> graph.operators.declaration[number].id());
        instance = found.vertex() == ViolationRecord.NONE
                ? OptionalInt.empty()
                : OptionalInt.of(graph.instance(found.vertex()).index());
        node = named(found.node()).map(graph.nodes::id);
        resource = found.resource();
    }

    /** An application that waits, with the first thing that it lacks. */
    Violation(String rule, String waits, Shortage first, String message) {
        hard = true;
        this.rule = rule;
        this.message = message;
        needed = first.needed();
        available = first.available();
        application = Optional.of(waits);
        operator = Optional.empty();
        instance = OptionalInt.empty();
        node = Optional.empty();
        resource = first.resource();
    }

    /** A soft rule whose measure is above 0. */
    Violation(UserRule soft, double weighted, String where) {
        hard = false;
        rule = soft.name();
        needed = weighted / soft.weight();
        available = 0;
        message = "Soft rule \"" + rule + "\" has a measure of " + Wording.number(needed) + ", which costs "
                + Wording.number(weighted) + "." + where;
        application = Optional.empty();
        operator = Optional.empty();
        instance = OptionalInt.empty();
        node = Optional.empty();
        resource = Optional.empty();
    }

    /** Whether it makes the placement infeasible, as all do but those of a user's soft rules. */
    public boolean hard() {
        return hard;
    }

    /**
     * One of {@code eligibility}, {@code resource}, {@code thread}, {@code cpu}, {@code bandwidth}, {@code link}, {@code
     * rackLink}, {@code maxPerNode}, {@code maxPerRack}, {@code rackSkew}, {@code together}, {@code apart}, {@code apartRacks}, {@code maxLatency},
     * {@code minThroughput} and {@code waiting}, or the name of a user's rule. Later releases may add more.
     */
    public String rule() {
        return rule;
    }

    /** What the placement needs, in the rule's unit. */
    public double needed() {
        return needed;
    }

    /** What there is, in the rule's unit. */
    public double available() {
        return available;
    }

    /** The violation in words. The first of a result also says whether any placement can fit. */
    public String message() {
        return message;
    }

    /** The application concerned, if one is. */
    public Optional<String> application() {
        return application;
    }

    /** The operator concerned, if one is. */
    public Optional<String> operator() {
        return operator;
    }

    /** The number of the instance concerned, if one is. */
    public OptionalInt instance() {
        return instance;
    }

    /** The node concerned, if one is. */
    public Optional<String> node() {
        return node;
    }

    /** The resource concerned, if one is. */
    public Optional<String> resource() {
        return resource;
    }

    @Override
    public String toString() {
        return rule + ": " + message;
    }

    private static Optional<Integer> named(int number) {
        return number == ViolationRecord.NONE ? Optional.empty() : Optional.of(number);
    }
}
