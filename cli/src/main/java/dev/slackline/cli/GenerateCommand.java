package dev.slackline.cli;

import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.format.Format;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Make a seeded problem that has a feasible placement.")
final class GenerateCommand implements Subcommand {
    @Parameters(
            paramLabel = "FAMILY",
            description =
                    "layered, tree, series-parallel, tenants, wide, planted, planted-exclusive, fleet, fleet-tight,"
                            + " fleet-narrow, fleet-edge, fleet-acked, fleet-large, fleet-rented, fleet-tailored or tiled.")
    String family;

    @Option(names = "--vertices", paramLabel = "N", description = "Instances in all. Default: 100.")
    @Nullable
    Integer vertices;

    @Option(
            names = "--nodes",
            paramLabel = "M",
            description = "Default: 1.5 times the square root of N, or what a fleet or tiles need.")
    @Nullable
    Integer nodes;

    @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
    long seed = 1;

    @Option(
            names = "--contention",
            description = "Let threads wait for a core, and fill the cluster less. Always so in fleets and tiles.")
    boolean contention;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: standard output.")
    @Nullable
    Path output;

    @Override
    public int run(Terminal terminal) {
        Destination destination = Destination.ofProblem(terminal, output, Format.JSON);
        Generator generator = Generator.of(family).seed(seed);
        if (contention) {
            generator.contention(true);
        }
        if (vertices != null) {
            generator.vertices(vertices);
        }
        if (nodes != null) {
            generator.nodes(nodes);
        }
        Problem problem = generator.generate();
        destination.write(out -> ProblemFiles.write(problem, out));
        return Exit.DONE;
    }
}
