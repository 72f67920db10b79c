package dev.slackline.storm;

import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.ClusterSnapshot;
import dev.slackline.storm.internal.config.Deadline;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.config.StatusText;
import dev.slackline.storm.internal.monitor.Measurement;
import dev.slackline.storm.internal.plan.Rebalancer;
import dev.slackline.storm.internal.plan.SchedulingRound;
import dev.slackline.storm.internal.plan.SchedulingRound.Forecast;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.apache.storm.scheduler.TopologyDetails;

/** Follows the measurements of one whole topology: says what they show, and when re-placing it is due. */
final class Tuner {
    /** A better assignment, and the round in which it was found. */
    record Replacement(SchedulingRound round, Assignment assignment) {}

    private final TopologyDetails topology;
    private final Settings settings;
    private final LongSupplier nanoClock;
    private final Rebalancer rebalancer;
    private final long began;

    private Optional<Measurement> reviewed = Optional.empty();

    /** Whether the assignment rests on assumed rates. The first measurement then need not wait for the cool-down. */
    private boolean provisional = true;

    private long cooldownStart;
    private List<String> findings = List.of();
    private Optional<String> advice = Optional.empty();

    Tuner(TopologyDetails topology, Settings settings, LongSupplier nanoClock) {
        this.topology = topology;
        this.settings = settings;
        this.nanoClock = nanoClock;
        rebalancer = new Rebalancer(settings);
        began = nanoClock.getAsLong();
        cooldownStart = began;
    }

    void placed(boolean fromMeasurement) {
        provisional = !fromMeasurement;
        cooldownStart = nanoClock.getAsLong();
        findings = List.of();
        advice = Optional.empty();
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(findings);
        advice.ifPresent(notes::add);
        return notes;
    }

    /** Looks at each measurement of the running assignment once. Returns nothing unless {@code slackline.rebalance} is on. */
    Optional<Replacement> review(ClusterSnapshot snapshot, Deadline deadline) {
        Optional<Measurement> latest = snapshot.measurement(topology)
                .filter(figures -> figures.slots().equals(Assignment.slotsOf(snapshot.cluster, topology.getId())));
        if (latest.isEmpty()) {
            findings = List.of();
            advice = Optional.empty();
        }
        if (latest.isEmpty() || latest.equals(reviewed) || deadline.hasPassed()) {
            return Optional.empty();
        }
        reviewed = latest;
        var round = new SchedulingRound(snapshot, topology);
        if (!round.flows.measured()) {
            return Optional.empty();
        }
        RoundFiles.write(round, round.running);
        Forecast present = round.forecast(round.running);
        findings = new ArrayList<>();
        round.flows.skews.forEach(skew -> findings.add(skew.describe()));
        findings.add("its predicted peak is " + StatusText.roughly(present.peak()) + " tuples a second");
        if (!provisional && nanoClock.getAsLong() - cooldownStart < settings.cooldown.toNanos()) {
            return Optional.empty();
        }
        double seconds = (nanoClock.getAsLong() - began) / 1e9;
        Optional<Assignment> better = rebalancer.improve(round, seconds, provisional && settings.rebalance, deadline);
        provisional = false;
        if (settings.rebalance) {
            better.ifPresent(next -> round.warn("That should " + gain(present, round.forecast(next))));
            return better.map(next -> new Replacement(round, next));
        }
        cooldownStart = nanoClock.getAsLong();
        advice = better.map(next -> "slackline.rebalance would " + gain(present, round.forecast(next)));
        return Optional.empty();
    }

    private static String gain(Forecast before, Forecast after) {
        return "take the peak from " + StatusText.roughly(before.peak()) + " to " + StatusText.roughly(after.peak())
                + " tuples a second, and the messages between workers from " + StatusText.roughly(before.messages())
                + " to " + StatusText.roughly(after.messages());
    }
}
