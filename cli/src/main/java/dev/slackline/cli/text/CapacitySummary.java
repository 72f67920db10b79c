package dev.slackline.cli.text;

import dev.slackline.Capacity;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Problem;

/** What {@code capacity} prints for people. */
public final class CapacitySummary {
    private static final int MOST_ROWS = 12;

    private CapacitySummary() {}

    public static String of(String name, Problem problem, Capacity capacity) {
        StringBuilder text =
                new StringBuilder(ControlCharacters.spellOut(name) + ": " + verdict(capacity.factor()) + "\n");
        capacity.limit()
                .ifPresent(limit -> text.append("\n  " + (capacity.factor() > 0 ? "Next comes " : "It breaks ")
                        + ControlCharacters.spellOut(limit.rule() + ": " + limit.message()) + "\n"));
        if (capacity.factor() > 0 && Double.isFinite(capacity.factor())) {
            text.append(
                    new ResultTables(problem, capacity.result()).applications().toSection(MOST_ROWS));
        }
        return text.toString();
    }

    private static String verdict(double factor) {
        if (factor == 0) {
            return "not feasible at any load that was tried";
        }
        return Double.isFinite(factor)
                ? "bears " + Units.number(factor) + " times its rates"
                : "no rule limits its rates";
    }
}
