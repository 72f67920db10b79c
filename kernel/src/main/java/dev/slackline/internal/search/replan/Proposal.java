package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.Settings;
import dev.slackline.internal.run.WorkerPool;
import dev.slackline.internal.util.Deadline;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run of an algorithm on a branch of a re-placement, whose answer the re-placement may then follow. */
final class Proposal {
    private final Run run;
    private final Consumer<Run> algorithm;
    private final Solution start;
    private final double share;

    /** Each of two searches that run at once tells the other to stop. */
    private volatile boolean needless;

    private volatile boolean failed;
    private volatile @Nullable Run branch;

    /** Takes the share of the time that it may have, of what is left when it begins. */
    Proposal(Run run, Consumer<Run> algorithm, Solution start, double share) {
        this.run = run;
        this.algorithm = algorithm;
        this.start = start;
        this.share = share;
    }

    /** The algorithm's best placement; none if the time is over. */
    Optional<Solution> make() {
        make(run.settings);
        return answer();
    }

    /**
     * As {@link #make()}, beside a search that takes one thread, or after it if there is no other. The algorithm sees nothing that the
     * search finds, so under a limit in cycles the result is the same either way.
     *
     * @param search runs on the calling thread until a deadline, and says whether a proposal is still wanted
     */
    Optional<Solution> makeBeside(Predicate<Deadline> search) {
        Deadline deadline = run.deadline
                .shareOfRest(run.settings.threads() == 1 ? share / 2 : share)
                .orUntil(() -> failed);
        try (WorkerPool pool = new WorkerPool(run.settings)) {
            pool.beside(() -> make(run.settings.withOneThreadLess()), () -> {
                boolean wanted = false;
                try {
                    wanted = search.test(deadline);
                } finally {
                    needless = !wanted;
                }
            });
        }
        return answer();
    }

    private void make(Settings settings) {
        try {
            Deadline deadline = run.deadline.shareOfRest(share).orUntil(() -> needless);
            if (!deadline.passed()) {
                Run own = new Run(run.graph, run.goal, settings, deadline, unreported -> {});
                own.offer(start);
                algorithm.accept(own);
                branch = own;
            }
        } catch (RuntimeException | Error thrown) {
            failed = true;
            throw thrown;
        }
    }

    private Optional<Solution> answer() {
        Optional<Run> made = needless ? Optional.empty() : Optional.ofNullable(branch);
        made.ifPresent(run::learnFrom);
        return made.map(Run::best);
    }
}
