package dev.slackline.simulator;

import dev.slackline.Result;
import dev.slackline.model.Placement;
import dev.slackline.simulator.engine.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Keeps the course of a run, in a size that does not grow with its duration. */
final class Recorder {
    static final int SLICES = 240;
    private static final int MOST_DECISIONS = 1000;

    private final List<Reading> sliceEnds = new ArrayList<>();
    private final List<Reading> phaseEnds = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();
    private final Result initialResult;
    private final Consumer<Period> listener;
    private Placement placement;

    Recorder(Result initialResult, Reading start, Consumer<Period> listener) {
        this.listener = listener;
        this.initialResult = initialResult;
        placement = initialResult.placement();
        sliceEnds.add(start);
        phaseEnds.add(start);
    }

    void endSlice(Reading reading) {
        listener.accept(new Period(last(), reading));
        sliceEnds.add(reading);
    }

    void endPhase(Reading reading) {
        phaseEnds.add(reading);
    }

    void decide(Decision decision, Placement outcome) {
        placement = outcome;
        if (decisions.size() < MOST_DECISIONS) {
            decisions.add(decision);
        }
    }

    Reading last() {
        return sliceEnds.get(sliceEnds.size() - 1);
    }

    List<Period> timeline() {
        return between(sliceEnds);
    }

    List<Period> phases() {
        return between(phaseEnds);
    }

    List<Decision> decisions() {
        return List.copyOf(decisions);
    }

    Result initialResult() {
        return initialResult;
    }

    Placement placement() {
        return placement;
    }

    private static List<Period> between(List<Reading> readings) {
        return IntStream.range(1, readings.size())
                .mapToObj(k -> new Period(readings.get(k - 1), readings.get(k)))
                .toList();
    }
}
