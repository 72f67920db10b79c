package dev.slackline.cli;

import dev.slackline.model.Objective;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that goes with every {@code --objective}. */
final class ToleranceFlag {
    @Option(
            names = "--tolerance",
            paramLabel = "F",
            description = "Values of an earlier figure within this fraction of the best tie. Default: 0.001.")
    @Nullable
    Double fraction;

    Objective appliedTo(String figures) {
        Objective objective = Objective.parse(figures);
        return fraction == null ? objective : objective.withTolerance(fraction);
    }
}
