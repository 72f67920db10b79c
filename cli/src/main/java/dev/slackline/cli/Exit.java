package dev.slackline.cli;

import dev.slackline.Result;

/** The exit codes. With several files, the highest counts. */
final class Exit {
    static final int DONE = 0;
    static final int INFEASIBLE = 1;
    static final int BAD_INPUT = 2;
    static final int FAILED = 3;

    private Exit() {}

    static int of(Result result) {
        return result.feasible() ? DONE : INFEASIBLE;
    }
}
