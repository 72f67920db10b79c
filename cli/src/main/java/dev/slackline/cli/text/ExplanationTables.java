package dev.slackline.cli.text;

import dev.slackline.ApplicationResult;
import dev.slackline.Explanation;
import dev.slackline.LatencyParts;
import dev.slackline.Limit;
import dev.slackline.Result;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Problem;
import org.jspecify.annotations.Nullable;

/** What {@code explain} prints for people. */
public final class ExplanationTables {
    private static final int MOST_ROWS = 12;

    private final Problem problem;
    private final Explanation explanation;
    private final Result result;

    public ExplanationTables(Problem problem, Explanation explanation) {
        this.problem = problem;
        this.explanation = explanation;
        result = explanation.result();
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
        Table table = new Table("llrrrl", "what binds", "", "used", "of", "", "");
        for (Limit limit : explanation.limits()) {
            table.add(
                    limit.rule(),
                    limit.subject(),
                    Units.number(limit.used()),
                    Units.number(limit.available()),
                    Units.percent(limit.share()),
                    limit.background() > 0 ? Units.number(limit.background()) + " of it background load" : "");
        }
        return table;
    }
}
