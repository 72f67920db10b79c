package dev.slackline.cli.text;

import dev.slackline.Move;
import dev.slackline.Result;
import dev.slackline.Stop;
import dev.slackline.datasets.format.ListedMove;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Problem;
import java.util.List;

/** What {@code place} and {@code evaluate} print for people: about a screen, however large the problem. */
public final class ResultSummary {
    private static final int MOST_ROWS = 12;
    private static final int MOST_NODES = 24;
    private static final int HOLDINGS_WIDTH = 60;

    private ResultSummary() {}

    public static String of(String name, Problem problem, Result result) {
        ResultTables tables = new ResultTables(problem, result);
        StringBuilder text =
                new StringBuilder(ControlCharacters.spellOut(name) + ": " + verdict(result) + origin(result) + "\n");
        text.append(tables.figures().toSection(MOST_ROWS));
        if (result.applications().size() > 1) {
            text.append(tables.applications().toSection(MOST_ROWS));
        }
        RackTables sums = new RackTables(problem, result);
        text.append(sums.racks().toSection(MOST_ROWS)).append(sums.resources().toSection(MOST_ROWS));
        text.append(tables.criticalPath().toSection(MOST_ROWS));
        text.append(tables.nodes(HOLDINGS_WIDTH).toSection(MOST_NODES));
        if (result.moves().isPresent()) {
            List<Move> moves = result.moves().get();
            long forced = moves.stream().filter(Move::forced).count();
            text.append("\n  " + Units.count(moves.size(), "move") + (forced > 0 ? ", " + forced + " forced\n" : "\n"));
            text.append(
                    tables.moves(moves.stream().map(ListedMove::of).toList()).toSection(MOST_NODES));
        }
        result.overruled()
                .ifPresent(reason -> text.append("\n  The algorithm's own answer is cut down to what the "
                        + (reason.equals("budget") ? "budget" : "least gain") + " allows.\n"));
        text.append(ResultTables.violations(result).toSection(MOST_ROWS));
        return text.toString();
    }

    /** Whether the result is feasible, and whether anything could be better. */
    public static String verdict(Result result) {
        if (result.feasible()) {
            boolean meetsBound = result.value(result.boundedFigure()) <= result.bound() * (1 + 1e-9);
            return result.proved()
                    ? "feasible and proved " + (meetsBound ? "optimal" : "within the tolerance")
                    : "feasible";
        }
        int waiting = result.waiting().size();
        return (result.proved() ? "not feasible, and no placement is" : "not feasible")
                + (waiting == 0
                        ? ""
                        : "; " + Units.count(waiting, "application") + (waiting == 1 ? " waits" : " wait"));
    }

    private static String origin(Result result) {
        if (result.algorithm().equals("evaluate")) {
            return "";
        }
        return " (" + result.algorithm() + ", seed " + result.seed() + ", "
                + (result.stop() == Stop.CANCELLED ? "interrupted after " : "") + Units.seconds(result.seconds()) + ")";
    }
}
