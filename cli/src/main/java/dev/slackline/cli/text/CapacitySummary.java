package dev.slackline.cli.text;

import dev.slackline.Capacity;
import dev.slackline.Stop;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Application;
import dev.slackline.model.Problem;
import java.util.List;

/** What {@code capacity} prints for people. */
public final class CapacitySummary {
    private static final int MOST_ROWS = 12;

    private CapacitySummary() {}

    public static String of(String name, Problem problem, Capacity capacity) {
        StringBuilder text = new StringBuilder(ControlCharacters.spellOut(name) + ": " + verdict(capacity) + "\n");
        if (capacity.stop() != Stop.DONE) {
            text.append("\n  The search ended (" + capacity.stop() + "), so it may bear more"
                    + (Double.isFinite(capacity.bound()) ? ", up to " + Units.number(capacity.bound()) + " times" : "")
                    + ".\n");
        }
        List<String> waiting = problem.applications().stream()
                .map(Application::id)
                .filter(id -> capacity.result().applications().stream()
                        .noneMatch(runs -> runs.id().equals(id)))
                .toList();
        if (!waiting.isEmpty()) {
            text.append("\n  That is without those that wait: " + ControlCharacters.spellOut(String.join(", ", waiting))
                    + ".\n");
        }
        capacity.loss().ifPresent(lost -> text.append("\n  The loss of " + PlanTables.nameOf(lost) + " decides.\n"));
        capacity.limit()
                .ifPresent(limit -> text.append("\n  " + (capacity.factor() > 0 ? "Next comes " : "It breaks ")
                        + ControlCharacters.spellOut(limit.rule() + ": " + limit.message()) + "\n"));
        if (capacity.factor() > 0 && Double.isFinite(capacity.factor())) {
            text.append(
                    new ResultTables(problem, capacity.result()).applications().toSection(MOST_ROWS));
        }
        return text.toString();
    }

    private static String verdict(Capacity capacity) {
        double factor = capacity.factor();
        if (factor == 0) {
            return "not feasible at any load that was tried";
        }
        return Double.isFinite(factor)
                ? "bears " + (capacity.stop() == Stop.DONE ? "" : "at least ") + Units.number(factor)
                        + " times its rates"
                : "no rule limits its rates";
    }
}
