package dev.slackline.datasets.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.slackline.datasets.Samples;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SchemaTest {
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(Samples.text("problem.schema.json"), InputFormat.JSON);

    /** The refusals that compare fields, which a schema cannot. */
    private static final Pattern BEYOND_A_SCHEMA = Pattern.compile(
            "under idlePower|minThroughput needs|weights needs|there is no node|number of (nodes|inst)");

    private static boolean isValid(String json) {
        return SCHEMA.validate(json, InputFormat.JSON).isEmpty();
    }

    @Test
    void itHasTheReadersFields() {
        Map.of(
                        "",
                        ProblemReader.PROBLEM,
                        "/$defs/application",
                        ProblemReader.APPLICATION,
                        "/$defs/operator",
                        ProblemReader.OPERATOR,
                        "/$defs/stream",
                        ProblemReader.STREAM,
                        "/$defs/cluster",
                        ClusterReader.CLUSTER,
                        "/$defs/node",
                        ClusterReader.NODE,
                        "/$defs/lowerState",
                        ClusterReader.LOWER_STATE,
                        "/$defs/rule",
                        RuleReader.RULE,
                        "/$defs/link",
                        ClusterReader.LINK)
                .forEach((path, keys) -> assertEquals(
                        Set.copyOf(keys.names()),
                        Set.copyOf(
                                SCHEMA.getSchemaNode().at(path + "/properties").propertyNames())));
        assertFalse(isValid(Samples.edited(Samples.PROBLEM, "\"work\"", "\"wrok\"")));
    }

    @Test
    void itAgreesWithTheReaderOnTheRangeOfEveryNumber() {
        String clean = Samples.text(Samples.PROBLEM);
        for (Matcher number =
                        Pattern.compile("(?<=\": )(?<!version\": )[0-9.]+").matcher(clean);
                number.find(); ) {
            for (String probe : List.of("-1", "0", "0.5", "1", "2", "20001", "2000001", "1" + "0".repeat(101))) {
                String file = clean.substring(0, number.start()) + probe + clean.substring(number.end());
                String refusal = "";
                try {
                    Samples.read(file);
                } catch (InvalidInputException refused) {
                    refusal = refused.getMessage();
                }
                if (!BEYOND_A_SCHEMA.matcher(refusal).find()) {
                    assertEquals(refusal.isEmpty(), isValid(file), file + refusal);
                }
            }
        }
    }

    @Test
    void itAcceptsTheExamplesAndWhatIsWritten() throws IOException {
        for (String example : Samples.EXAMPLES) {
            assertTrue(isValid(Files.readString(Path.of("examples", example))), example);
        }
        for (String sample : Samples.PROBLEMS) {
            assertTrue(
                    isValid(Samples.written(Samples.read(Samples.text(sample), Samples.optionsFor(sample)))), sample);
        }
    }
}
