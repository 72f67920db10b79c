package dev.slackline.internal.fit;

import dev.slackline.model.Application;
import dev.slackline.model.Counters;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The counters of one operator's instances, and which of them can be used. */
final class OperatorCounters {
    private static final int MOST_LISTED = 8;

    /** Clocks are not read at one instant, so an instance may seem busy for a little longer than its window. */
    private static final double MOST_BUSY = 1.1;

    final Operator operator;
    private final String name;
    private final List<String> notes;
    private final @Nullable Counters[] rows;
    private final double[] speeds;
    private final List<Counters> usable = new ArrayList<>();
    private boolean countsOutput;
    private double tupleRate;

    /** The share of the busy time that was on a core, in the instances that count both; NaN if none does. */
    private double onCore;

    OperatorCounters(Application application, Operator operator, List<String> notes) {
        this.operator = operator;
        this.name = application + ", " + operator;
        this.notes = notes;
        rows = new Counters[operator.parallelism()];
        speeds = new double[rows.length];
    }

    /** Takes the speed of its node. */
    void add(Counters row, double speed) {
        int index = row.instance().index();
        if (index >= rows.length) {
            throw new InvalidInputException(
                    name,
                    "there are counters of instance " + index + ", but its parallelism is " + rows.length
                            + "; instances count from 0, and the problem must have the parallelism that runs");
        }
        if (rows[index] != null) {
            throw new InvalidInputException(name, "instance " + index + " has two rows; give one window of time");
        }
        rows[index] = row;
        speeds[index] = speed;
    }

    /** Sets aside and names the instances that tell nothing. Call it once, after the last {@link #add}. */
    void validate(boolean source) {
        countsOutput = source && Arrays.stream(rows).noneMatch(row -> row != null && row.tuplesIn() > 0);
        Map<String, List<Integer>> faults = new LinkedHashMap<>();
        for (int index = 0; index < rows.length; index++) {
            Counters row = rows[index];
            String fault = row == null ? "no counters" : fault(row);
            if (fault != null) {
                faults.computeIfAbsent(fault, unused -> new ArrayList<>()).add(index);
            } else if (row != null) {
                usable.add(row);
            }
        }
        tupleRate = perSecond(this::tuples);
        faults.forEach((fault, indices) -> note(fault + " for " + listed(indices)
                + (usable.isEmpty()
                        ? "; all its figures are kept"
                        : "; its rate and skew are kept, and its costs are those of the other instances")));
        validateCpuTime();
    }

    private void validateCpuTime() {
        double cpu = 0;
        double busy = 0;
        for (Counters row : usable) {
            if (row.cpuSeconds() >= 0 && row.busySeconds() >= 0) {
                cpu += row.cpuSeconds();
                busy += row.busySeconds();
            }
        }
        onCore = busy > 0 ? cpu / busy : Double.NaN;
        if (!Double.isNaN(onCore)) {
            noteOn(
                    row -> Double.isNaN(row.cpuSeconds()) && row.busySeconds() >= 0,
                    "no CPU time",
                    "it is taken to be the share of the busy time that it is in the other instances");
        }
        noteOn(
                row -> row.cpuSeconds() > MOST_BUSY * row.seconds() * operator.concurrency(),
                "more CPU time than the window has",
                "it is used as it is, so check that it is in seconds");
    }

    /** Names the usable instances that have a fault, if any do. */
    void noteOn(Predicate<Counters> faulty, String fault, String consequence) {
        List<Integer> indices = usable.stream()
                .filter(faulty)
                .map(row -> row.instance().index())
                .toList();
        if (!indices.isEmpty()) {
            note(fault + " for " + listed(indices) + "; " + consequence);
        }
    }

    private @Nullable String fault(Counters row) {
        if (row.tuplesIn() < 0
                || row.tuplesOut() < 0
                || row.bytesOut() < 0
                || row.busySeconds() < 0
                || row.cpuSeconds() < 0) {
            return "counters that restarted";
        }
        if (!(row.seconds() > 0)) {
            return "a window of no length";
        }
        if (Double.isNaN(tuples(row))) {
            return "no count of tuples";
        }
        return row.busySeconds() > MOST_BUSY * row.seconds() * operator.concurrency()
                ? "more busy time than the window has"
                : null;
    }

    private static String listed(List<Integer> indices) {
        return (indices.size() == 1 ? "instance " : "instances ")
                + indices.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "))
                + (indices.size() > MOST_LISTED ? " and " + (indices.size() - MOST_LISTED) + " more" : "");
    }

    void note(String text) {
        notes.add(name + ": " + text);
    }

    /** In the order of the instances. */
    List<Counters> usable() {
        return usable;
    }

    /** Whether every instance was measured and some saw tuples, so that the operator's whole input is known. */
    boolean hasRate() {
        return isComplete() && tupleRate() > 0;
    }

    boolean isComplete() {
        return usable.size() == rows.length;
    }

    /** The sum of a counter per second over the usable instances; NaN if one lacks it. */
    double perSecond(ToDoubleFunction<Counters> counter) {
        double sum = 0;
        for (Counters row : usable) {
            sum += counter.applyAsDouble(row) / row.seconds();
        }
        return sum;
    }

    double tupleRate() {
        return tupleRate;
    }

    double tuples(Counters row) {
        return countsOutput ? row.tuplesOut() : row.tuplesIn();
    }

    /** Its CPU time on a node of speed 1. */
    double work(Counters row) {
        return cpuSeconds(row) * speed(row);
    }

    double speed(Counters row) {
        return speeds[row.instance().index()];
    }

    /** Where no instance counts it, CPU time is the busy time that the operator's {@code wait} does not explain. */
    double cpuSeconds(Counters row) {
        if (!Double.isNaN(row.cpuSeconds())) {
            return row.cpuSeconds();
        }
        if (!Double.isNaN(onCore)) {
            return onCore * row.busySeconds();
        }
        double waited = operator.concurrency() == 1 ? operator.waitTime() * tuples(row) : 0;
        return Math.max(0, row.busySeconds() - waited);
    }
}
