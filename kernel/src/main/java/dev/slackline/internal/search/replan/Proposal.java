package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.WorkerPool;
import dev.slackline.internal.util.Deadline;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs an algorithm on a branch of a run, beside the search from the running placement, which has only one thread. */
final class Proposals {
    private Proposals() {}

    /** The share of the time left that the search may take, if it and the algorithm are to have this share between them. */
    static double shareOfSearch(Run run, double share) {
        return run.deadline.isTimed() && run.settings.threads() == 1 ? share / 2 : share;
    }

    /**
     * Returns the algorithm's best placement, unless the search has made it needless. The algorithm sees nothing that the search finds,
     * so the result does not depend on whether they run at once or in turn.
     *
     * @param search runs on the calling thread, and says whether a proposal is still wanted
     */
    static Optional<Solution> beside(
            Run run, Solution start, double share, Consumer<Run> algorithm, BooleanSupplier search) {
        AtomicBoolean needless = new AtomicBoolean();
        AtomicReference<Run> made = new AtomicReference<>(run);
        try (WorkerPool pool = new WorkerPool(run.settings)) {
            pool.beside(
                    () -> {
                        Deadline deadline = run.deadline.shareOfRest(share).orUntil(needless::get);
                        if (!needless.get()) {
                            Run branch = new Run(
                                    run.graph, run.goal, run.settings.withOneThreadLess(), deadline, unreported -> {});
                            branch.offer(start);
                            algorithm.accept(branch);
                            made.set(branch);
                        }
                    },
                    () -> {
                        boolean wanted = false;
                        try {
                            wanted = search.getAsBoolean();
                        } finally {
                            needless.set(!wanted);
                        }
                    });
        }
        if (needless.get()) {
            return Optional.empty();
        }
        run.learnFrom(made.get());
        return Optional.of(made.get().best());
    }
}
