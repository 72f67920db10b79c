package dev.slackline.storm.internal.plan;

import dev.slackline.Options;
import dev.slackline.storm.internal.config.Deadline;
import dev.slackline.storm.internal.config.Settings;
import java.time.Duration;

/**
 * How much one placement may search.
 *
 * @param kernel options for the kernel's choice of supervisors
 * @param runs of annealing to lower the cost; with none, a search only mends its first layout
 * @param deadline for those runs
 */
record Effort(Options kernel, int runs, Deadline deadline) {
    /** As the settings ask, within the deadline. If the kernel is asked, it gets most of the time. */
    static Effort full(Settings settings, Deadline deadline) {
        Deadline own = settings.iterations.isPresent() ? deadline : deadline.within(settings.time);
        int runs = settings.iterations.map(cycles -> Annealer.QUICK * cycles).orElse(Annealer.THOROUGH);
        return new Effort(
                settings.options(own.left().multipliedBy(3).dividedBy(4)).withCancellation(deadline::hasPassed),
                settings.searches() ? runs : 0,
                own);
    }

    /** A small, counted amount of work. */
    static Effort quick(Settings settings, Deadline deadline) {
        return new Effort(
                settings.options(Duration.ZERO).withoutSearch().withCancellation(deadline::hasPassed),
                Annealer.QUICK,
                deadline);
    }
}
