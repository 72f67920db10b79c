package dev.slackline.datasets;

import dev.slackline.Result;
import dev.slackline.datasets.format.PlacementReader;
import dev.slackline.datasets.format.ResultWriter;
import dev.slackline.datasets.json.JsonOutput;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Timing;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** Writes result files, and reads the placements in them. */
public final class ResultFiles {
    private ResultFiles() {}

    /** Writes a result as one line of JSON, with its newline. */
    public static void write(Result result, OutputStream out) throws IOException {
        JsonOutput.write(out, false, result, ResultWriter::result);
    }

    /**
     * Reads the placement and the nodes' states. In exclusive timing, the rows' {@code start} gives the order on each
     * node; without it, the order of the rows does.
     *
     * @param timing that of the problem which the placement is for
     * @throws InvalidInputException if the file cannot be read as a result
     */
    public static Placement readPlacement(Path file, Timing timing) {
        return TextFiles.read(file, PlacementReader.parser(timing, null));
    }

    /** Reads a stream as {@link #readPlacement(Path, Timing)} does a file; {@code name} stands for it in messages. */
    public static Placement readPlacement(InputStream in, String name, Timing timing) {
        return TextFiles.read(in, name, PlacementReader.parser(timing, null));
    }
}
