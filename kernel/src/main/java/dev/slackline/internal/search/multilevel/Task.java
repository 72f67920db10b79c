package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.util.WorkSlice;

/** Work that can pause between any two vertices. */
interface Task {
    /** Works on until the task is done (true) or the slice is over (false). Always makes some progress. */
    boolean advance(WorkSlice slice);
}
