package dev.slackline.storm;

import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.datasets.TextFiles;
import dev.slackline.model.Problem;
import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.plan.KernelProblem;
import dev.slackline.storm.internal.plan.SchedulingRound;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a topology's latest problem and result on disk, for the command line's {@code report} and {@code simulate}. */
final class RoundFiles {
    private RoundFiles() {}

    /** Does nothing unless the cluster asks for files. A topology that has no workers gets only its problem. */
    static void write(SchedulingRound round, Assignment assignment) {
        if (round.settings.filesDir.isEmpty() || round.slots.offers.isEmpty()) {
            return;
        }
        Path folder = round.settings.filesDir.get();
        // A submitter chooses the name, so it must not be able to leave the folder.
        String name = round.graph.id().replaceAll("[^\\p{L}\\p{N}_-]", "_");
        try {
            Files.createDirectories(folder);
            Problem problem = KernelProblem.of(round);
            TextFiles.write(folder.resolve(name + ".problem.json"), out -> ProblemFiles.write(problem, out));
            Path resultFile = folder.resolve(name + ".result.json");
            if (assignment.workers().isEmpty()) {
                Files.deleteIfExists(resultFile);
            } else {
                Result result = Slackline.evaluate(problem, assignment.placement());
                TextFiles.write(resultFile, out -> ResultFiles.write(result, out));
            }
        } catch (IOException | IllegalArgumentException e) {
            round.warn("Could not write to slackline.files.dir: " + e);
        }
    }
}
