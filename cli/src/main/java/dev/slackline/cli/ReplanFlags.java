package dev.slackline.cli;

import dev.slackline.Budget;
import dev.slackline.model.InvalidInputException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that re-place a running system. */
final class ReplanFlags {
    @Option(
            names = "--from",
            paramLabel = "RESULT",
            description = "Start from this running placement, and list the moves. Forced moves are outside the limits.")
    @Nullable
    Path from;

    @Option(names = "--max-moves", paramLabel = "K", description = "Move at most K instances.")
    @Nullable
    Integer maxMoves;

    @Option(names = "--max-move-bytes", paramLabel = "B", description = "Move at most B bytes of state.")
    @Nullable
    Double maxMoveBytes;

    @Option(names = "--max-nodes-touched", paramLabel = "N", description = "Move from or to at most N nodes.")
    @Nullable
    Integer maxNodesTouched;

    @Option(
            names = "--max-applications-touched",
            paramLabel = "N",
            description = "Move instances of at most N applications.")
    @Nullable
    Integer maxApplicationsTouched;

    @Option(
            names = "--min-gain",
            paramLabel = "F",
            description = "Move only for a gain of this fraction. Default: 0.02.")
    @Nullable
    Double minGain;

    Budget budget() {
        Budget budget = Budget.unlimited();
        if (maxMoves != null) {
            budget = withFrom("--max-moves", budget).withMaxMoves(maxMoves);
        }
        if (maxMoveBytes != null) {
            budget = withFrom("--max-move-bytes", budget).withMaxMoveBytes(maxMoveBytes);
        }
        if (maxNodesTouched != null) {
            budget = withFrom("--max-nodes-touched", budget).withMaxNodesTouched(maxNodesTouched);
        }
        if (maxApplicationsTouched != null) {
            budget = withFrom("--max-applications-touched", budget).withMaxApplicationsTouched(maxApplicationsTouched);
        }
        if (minGain != null) {
            budget = withFrom("--min-gain", budget).withMinGain(minGain);
        }
        return budget;
    }

    private Budget withFrom(String flag, Budget budget) {
        if (from == null) {
            throw new InvalidInputException(flag, "it limits moves, so it needs --from with the running placement");
        }
        return budget;
    }
}
