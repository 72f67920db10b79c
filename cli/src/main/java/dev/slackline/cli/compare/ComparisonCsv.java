package dev.slackline.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.slackline.datasets.text.ControlCharacters;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.List;
import java.util.OptionalInt;

/** A comparison for spreadsheets and scripts: one row for each run, with every digit. */
public final class ComparisonCsv {
    private static final String COLUMNS = "problem,processors,algorithm,seed,feasible,proved,stop,latency,meanLatency,"
            + "power,energy,traffic,nodesUsed,seconds,lowerBound,reference,ratioToBest,ratioToBound,ratioToReference"
            + ",figure,value,bound";

    private ComparisonCsv() {}

    public static void write(List<CaseResults> allResults, OutputStream out) throws IOException {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
            csv.writeRecord(COLUMNS.split(",", -1));
            for (CaseResults results : allResults) {
                results.trials().forEach(trial -> csv.writeRecord(row(results, trial)));
            }
        }
        out.write(text.toString().getBytes(UTF_8));
    }

    private static List<String> row(CaseResults results, Trial trial) {
        OptionalInt processors = results.problem().processors();
        return List.of(
                inert(results.problem().label()),
                processors.isPresent() ? Integer.toString(processors.getAsInt()) : "",
                trial.algorithm(),
                Long.toString(trial.seed()),
                Boolean.toString(trial.feasible()),
                Boolean.toString(trial.proved()),
                trial.stop().toString(),
                number(trial.latency()),
                number(trial.meanLatency()),
                number(trial.power()),
                number(trial.energy()),
                number(trial.traffic()),
                Integer.toString(trial.nodesUsed()),
                number(trial.seconds()),
                number(trial.lowerBound()),
                number(results.problem().reference()),
                number(results.toBest(trial)),
                number(results.toLatencyBound(trial)),
                number(results.toReference(trial)),
                trial.figure(),
                number(trial.value()),
                number(trial.bound()));
    }

    /** An apostrophe keeps a spreadsheet from running a name as a formula, also where it splits at semicolons. */
    private static String inert(String name) {
        return ControlCharacters.spellOut(name).replaceAll("(^|;)(?=[\\s\"]*[-=+@])", "$1'");
    }

    private static String number(double value) {
        return Double.isNaN(value) ? "" : Double.toString(value);
    }
}
