package dev.slackline.simulator;

import dev.slackline.datasets.TextFiles;
import dev.slackline.model.InvalidInputException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Events in time: a rate changes, or a node goes down or comes up. They may be given in any order; those of one time
 * happen in the order given. Names are checked against the problem when a run starts. Immutable.
 */
public final class Trace {
    private final List<Change> changes;

    Trace(List<Change> changes) {
        this.changes = changes.stream()
                .sorted(Comparator.comparingDouble(Change::time))
                .toList();
    }

    /** Starts an empty trace. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Reads a CSV file with the columns {@code time,event,application,operator,node,value}, also as spreadsheets save it. One
     * with the columns {@code timestamp,value} is a profile of the tuples a second that all sources get together.
     *
     * @throws InvalidInputException naming the file, the line and the cause, if it cannot be read or is no trace
     */
    public static Trace read(Path file) {
        return new Trace(TextFiles.read(file, text -> TraceReader.read(text, file.toString())));
    }

    /** Reads a stream as {@link #read(Path)} does a file, and leaves it open. Messages call it {@code name}. */
    public static Trace read(InputStream in, String name) {
        return new Trace(TextFiles.read(in, name, text -> TraceReader.read(text, name)));
    }

    /** The rows of a profile that name neither an application nor an operator: tuples a second, by seconds from the start. */
    public NavigableMap<Double, Double> totalRates() {
        NavigableMap<Double, Double> rates = new TreeMap<>();
        for (Change change : changes) {
            if (change instanceof Change.Rate rate
                    && rate.application().isEmpty()
                    && rate.operator().isEmpty()) {
                rates.put(rate.time(), rate.rate());
            }
        }
        return Collections.unmodifiableNavigableMap(rates);
    }

    /** By time. */
    List<Change> changes() {
        return changes;
    }

    /** The time of the last event, or 0. */
    double end() {
        return changes.isEmpty() ? 0 : changes.get(changes.size() - 1).time();
    }

    /** Collects a {@link Trace}. Times are seconds from the start. Not thread-safe. */
    public static final class Builder {
        private final List<Change> changes = new ArrayList<>();

        private Builder() {}

        /** From a time on, {@code rate} tuples a second reach an operator from outside. */
        public Builder rate(double time, String application, String operator, double rate) {
            changes.add(new Change.Rate(
                    checked("time", time),
                    place(),
                    Objects.requireNonNull(application),
                    Objects.requireNonNull(operator),
                    checked("rate", rate)));
            return this;
        }

        /** A node, or each of a counted group, is lost with the tuples on it. */
        public Builder down(double time, String node) {
            return outage(time, node, true);
        }

        /** A node, or each of a counted group, comes back. One that the problem marks as draining joins the cluster. */
        public Builder up(double time, String node) {
            return outage(time, node, false);
        }

        /** Returns the trace. */
        public Trace build() {
            return new Trace(changes);
        }

        private Builder outage(double time, String node, boolean down) {
            changes.add(new Change.Outage(checked("time", time), place(), Objects.requireNonNull(node), down));
            return this;
        }

        private String place() {
            return "trace, event " + (changes.size() + 1);
        }

        private double checked(String name, double value) {
            if (value < 0 || !Double.isFinite(value)) {
                throw new InvalidInputException(
                        place(), "the " + name + " must be finite and not negative, not " + value);
            }
            return Math.abs(value);
        }
    }
}
