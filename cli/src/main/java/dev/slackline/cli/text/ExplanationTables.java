package dev.slackline.cli.text;

import dev.slackline.Alternative;
import dev.slackline.ApplicationResult;
import dev.slackline.Explanation;
import dev.slackline.LatencyParts;
import dev.slackline.Limit;
import dev.slackline.Result;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Instance;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code explain} prints for people. */
public final class ExplanationTables {
    private static final int MOST_ROWS = 12;
    private static final int MOST_ALLOWED = 5;
    private static final int MOST_FORBIDDEN = 3;

    /** Later figures only break ties, and would make a row too wide. */
    private static final int MOST_FIGURES = 3;

    private final Problem problem;
    private final Explanation explanation;
    private final Result result;
    private final ResultTables names;

    public ExplanationTables(Problem problem, Explanation explanation) {
        this.problem = problem;
        this.explanation = explanation;
        result = explanation.result();
        names = new ResultTables(problem, result);
    }

    /** The whole placement, or with a name only that application's part of it. */
    public String ofPlacement(String name, @Nullable String application) {
        Table limits = limits();
        return ControlCharacters.spellOut(name) + ": " + ResultSummary.verdict(result) + "\n"
                + applications(application).toSection(MOST_ROWS)
                + (limits.rows().isEmpty() ? "\n  No limit is 90% used.\n" : limits.toSection(MOST_ROWS))
                + ResultTables.violations(result).toSection(MOST_ROWS);
    }

    private Table applications(@Nullable String only) {
        Table table =
                new Table("lrrrrrl", "application", "latency", "service", "waiting", "queues", "hops", "bottleneck");
        for (ApplicationResult application : new ServiceLevels(problem).worstFirst(result)) {
            if (only == null || only.equals(application.id())) {
                LatencyParts parts = explanation.latencyParts(application.id());
                table.add(
                        application.id(),
                        Units.seconds(application.latency()),
                        Units.seconds(parts.service()),
                        Units.seconds(parts.waiting()),
                        Units.seconds(parts.queues()),
                        Units.seconds(parts.hops()),
                        ResultTables.bottleneck(application));
            }
        }
        return table;
    }

    Table limits() {
        Table table = new Table("llrrr", "what binds", "", "used", "of", "");
        for (Limit limit : explanation.limits()) {
            table.add(
                    limit.rule(),
                    limit.subject(),
                    Units.number(limit.used()),
                    Units.number(limit.available()),
                    Units.percent(limit.share()));
        }
        return table;
    }

    /** The best other nodes that are allowed, and the best of those that are not. */
    public String ofInstance(Instance instance) {
        List<Alternative> alternatives = explanation.alternatives(instance);
        List<String> figures = explanation.figures().stream()
                .limit(MOST_FIGURES)
                .map(figure -> Units.nameIn(problem, figure))
                .toList();
        List<String> header = new ArrayList<>(figures);
        header.add(0, "instead on");
        header.add("");
        Table table = new Table("l" + "r".repeat(figures.size()) + "l", header.toArray(String[]::new));
        Map<Boolean, List<Alternative>> byAllowed = alternatives.stream()
                .collect(Collectors.groupingBy(other -> other.forbiddenBy().isEmpty()));
        List<Alternative> allowed = byAllowed.getOrDefault(true, List.of());
        allowed.stream().limit(MOST_ALLOWED).forEach(other -> table.add(row(other, figures)));
        byAllowed.getOrDefault(false, List.of()).stream()
                .limit(MOST_FORBIDDEN)
                .forEach(other -> table.add(row(other, figures)));
        return "\n"
                + ControlCharacters.spellOut(names.name(instance) + " is on "
                        + result.placement().assignments().get(instance))
                + "; the rules allow " + Units.number(allowed.size()) + " of "
                + Units.count(alternatives.size(), "other node")
                + "\n" + table.toSection();
    }

    private String[] row(Alternative other, List<String> figures) {
        List<String> cells = new ArrayList<>(List.of(other.node()));
        for (String figure : figures) {
            cells.add(change(figure, result.value(figure), other.figures().value(figure)));
        }
        cells.add(other.forbiddenBy().isEmpty() ? "" : "forbidden by " + String.join(", ", other.forbiddenBy()));
        return cells.toArray(String[]::new);
    }

    private static String change(String figure, double before, double after) {
        // As floats, so that round-off shows as no change.
        if ((float) before == (float) after) {
            return "same";
        }
        return (after > before ? "+" : "-")
                + Units.figure(figure, Math.abs(after - before)).replace("strain ", "");
    }
}
