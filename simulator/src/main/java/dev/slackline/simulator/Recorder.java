package dev.slackline.simulator;

import dev.slackline.Result;
import dev.slackline.model.Placement;
import dev.slackline.simulator.engine.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Keeps the course of a run, in a size that does not grow with its duration. */
final class Recorder {
    static final int SLICES = 240;
    private static final int MOST_DECISIONS = 1000;

    private final List<Snapshot> sliceEnds = new ArrayList<>();
    private final List<Snapshot> phaseEnds = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();
    private final Result initialResult;
    private final Consumer<Period> listener;
    private Placement placement;

    Recorder(Result initialResult, Snapshot start, Consumer<Period> listener) {
        this.listener = listener;
        this.initialResult = initialResult;
        placement = initialResult.placement();
        sliceEnds.add(start);
        phaseEnds.add(start);
    }

    void endSlice(Snapshot snapshot) {
        listener.accept(new Period(last(), snapshot));
        sliceEnds.add(snapshot);
    }

    void endPhase(Snapshot snapshot) {
        phaseEnds.add(snapshot);
    }

    void decide(Decision decision, Placement outcome) {
        placement = outcome;
        if (decisions.size() < MOST_DECISIONS) {
            decisions.add(decision);
        }
    }

    Snapshot last() {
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

    private static List<Period> between(List<Snapshot> snapshots) {
        return IntStream.range(1, snapshots.size())
                .mapToObj(k -> new Period(snapshots.get(k - 1), snapshots.get(k)))
                .toList();
    }
}
