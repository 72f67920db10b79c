package dev.slackline.bench.headline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Ratios and their targets in Markdown, above a line on the machine. */
final class Table {
    private final StringBuilder rows =
            new StringBuilder("| Measure | Slackline | Against | Ratio | Target |\n|---|---|---|---|---|\n");

    /** Adds how many times faster ours is, for which no target is set. */
    void faster(String measure, Estimate ours, Estimate theirs) {
        row(measure, ours.asTime(), theirs.asTime(), theirs.over(ours).asRatio() + " faster", "");
    }

    void faster(String measure, Estimate ours, Estimate theirs, double least) {
        Estimate ratio = theirs.over(ours);
        String target = verdict("≥ " + Estimate.rounded(least), ratio.mean() >= least);
        row(measure, ours.asTime(), theirs.asTime(), ratio.asRatio() + " faster", target);
    }

    /** Adds how many times as long ours takes. */
    void longer(String measure, Estimate ours, Estimate unit, double most) {
        multiple(measure, ours.asTime(), unit.asTime(), ours.over(unit), most);
    }

    void multiple(String measure, String ours, String unit, Estimate ratio, double most) {
        row(measure, ours, unit, ratio.asRatio(), verdict("≤ " + Estimate.rounded(most), ratio.mean() <= most));
    }

    void row(String... cells) {
        rows.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    static String verdict(String target, boolean met) {
        return target + (met ? ", met" : ", **missed**");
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
