package dev.slackline.eval;

import org.jspecify.annotations.NullMarked;

/** Stands in the kernel's package, so that repairs are measured against the kernel's own whole passes and not a copy. */
@NullMarked
public final class Timelines {
    private Timelines() {}

    /** Makes the next reading compute every start and tail afresh. */
    public static void forget(Timeline timeline) {
        timeline.reset();
    }
}
