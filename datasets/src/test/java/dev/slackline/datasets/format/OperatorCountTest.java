package dev.slackline.datasets.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.datasets.ProblemFiles;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperatorCountTest {
    private static final String HALF =
            "{id: 'j', operators: [" + "{id:-1},".repeat(Problem.MAX_INSTANCES / 2) + "]},\n";

    @TempDir
    Path folder;

    private InvalidInputException refusalOf(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("many"), text);
        return assertThrows(InvalidInputException.class, () -> ProblemFiles.read(file));
    }

    /** The unknown key on the first line would be refused first by a reader that builds the operators. */
    @Test
    void oneOperatorTooManyIsRefusedBeforeAnyIsBuilt() throws IOException {
        String most = "{unknown: 1, applications: [" + HALF + HALF;
        OperatorCount.scan(new StringReader(most + "]}"), Format.JSON);
        InvalidInputException refusal = refusalOf(most + "{operators: [{}]}]}");
        assertTrue(refusal.place().endsWith("line 3"), refusal::getMessage);
        assertEquals("the file has at least 2,000,001 operators; the limit is 2,000,000 instances", refusal.reason());
    }

    @Test
    void anStgFileIsRefusedByItsFirstLine() throws IOException {
        assertTrue(refusalOf("1999999\n").reason().contains("2,000,001 operators"));
    }
}
