package dev.slackline.bench.headline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Ratios in Markdown. */
final class Table {
    private final StringBuilder rows =
            new StringBuilder("| Measure | Slackline | Against | Ratio |\n|---|--:|--:|--:|\n");

    /** Adds how many times faster ours is. */
    void faster(String measure, Estimate ours, Estimate theirs) {
        row(measure, ours.asTime(), theirs.asTime(), theirs.over(ours).asRatio() + " faster");
    }

    /** Adds how many times as long ours takes. */
    void longer(String measure, Estimate ours, Estimate unit) {
        row(measure, ours.asTime(), unit.asTime(), ours.over(unit).asRatio() + " as long");
    }

    void row(String... cells) {
        rows.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    String markdown() {
        return rows + "\n" + System.getProperty("java.vm.name") + " " + Runtime.version() + " on "
                + System.getProperty("os.name") + ", " + processor() + ", "
                + Runtime.getRuntime().availableProcessors()
                + " processors. ± is the 95% confidence interval over JMH's iterations.\n";
    }

    private static String processor() {
        String architecture = System.getProperty("os.arch");
        try {
            return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                    .filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(architecture);
        } catch (IOException notLinux) {
            return architecture;
        }
    }
}
