package dev.slackline.cli;

import dev.slackline.datasets.ReadOptions;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.flink.Flink;
import dev.slackline.flink.Rescale;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Give Flink's jobs the parallelism of a sized problem.")
final class RescaleCommand implements Subcommand {
    @Parameters(
            paramLabel = "PROBLEM",
            description = "What size wrote for the jobs of measure --flink, or - for standard input.")
    Path problemFile;

    @Option(names = "--flink", paramLabel = "URL", required = true, description = MeasureCommand.FLINK_HELP)
    String address;

    @Option(names = "--dry-run", description = "Check, and print what would restart.")
    boolean dryRun;

    @Option(names = "--wait", paramLabel = "TIME", description = "For each job to run at its parallelism. Default: 5m.")
    Duration wait = Duration.ofMinutes(5);

    @Override
    public int run(Terminal terminal) {
        Flink flink = Flink.at(address);
        terminal.files().addInput(problemFile);
        List<Rescale> rescales = flink.prepare(InputFlags.readProblem(
                terminal, problemFile, ReadOptions.builder().build()));
        rescales.forEach(rescale -> rescale.description().forEach(line -> printLine(terminal, line)));
        if (dryRun) {
            printLine(terminal, "This was a dry run: nothing has changed.");
            return Exit.DONE;
        }
        int exit = Exit.DONE;
        for (Rescale rescale : rescales) {
            terminal.progress("waiting for " + rescale);
            Optional<String> failure = rescale.apply(wait);
            if (failure.isPresent()) {
                terminal.warn(failure.get());
                exit = Exit.INFEASIBLE;
            } else if (rescale.restarts()) {
                printLine(terminal, rescale + " now runs at its new parallelism.");
            }
        }
        return exit;
    }

    private static void printLine(Terminal terminal, String line) {
        terminal.print(ControlCharacters.spellOut(line) + "\n");
    }
}
