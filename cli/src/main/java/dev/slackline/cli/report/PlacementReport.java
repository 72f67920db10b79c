package dev.slackline.cli.report;

import dev.slackline.NodeResult;
import dev.slackline.Result;
import dev.slackline.cli.text.RackTables;
import dev.slackline.cli.text.ResultSummary;
import dev.slackline.cli.text.ResultTables;
import dev.slackline.cli.text.Units;
import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.format.ListedMove;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.List;

/** The graph coloured by node, a Gantt chart in exclusive timing, and the load and power of each node. */
public final class PlacementReport {
    private static final int HOLDINGS_WIDTH = 120;

    private PlacementReport() {}

    public static TextFiles.Content of(String title, Problem problem, Result result, List<ListedMove> moves) {
        ResultTables tables = new ResultTables(problem, result);
        GraphData drawing = new GraphData(result.admitted(), result, tables);
        String subtitle = Units.count(result.placement().assignments().size(), "instance") + " in " + problem.timing()
                + " timing: " + ResultSummary.verdict(result);
        Page page = new Page("placement", title, subtitle)
                .cards(tables.figures())
                .warnings("Violations", ResultTables.violations(result))
                .table(Units.count(moves.size(), "move") + ", in order", tables.moves(moves));
        if (result.applications().size() > 1) {
            page.table("Applications, the worst first", tables.applications());
        }
        RackTables sums = new RackTables(problem, result);
        page.table("Racks", sums.racks())
                .table("Resources", sums.resources())
                .chart("graph", "Graph", drawing.caption());
        Json data = drawing.graph()
                .with(
                        "nodes",
                        result.nodes().stream()
                                .map(node -> node(node, tables.load(node)))
                                .toList())
                .with(
                        "maxUtilization",
                        tables.isOnePass() ? Double.NaN : problem.cluster().maxUtilization());
        if (problem.timing() == Timing.EXCLUSIVE) {
            page.chart(
                    "gantt",
                    "Schedule",
                    "One row for each node. The critical path is outlined." + drawing.tasksLeftOut());
            data.with("tasks", drawing.tasks());
        }
        page.chart(
                "nodes",
                "Load and power",
                tables.isOnePass()
                        ? "Load is the share of the pass in which a node works."
                        : "Of each node that is on. The dashed line is the cluster's limit on load.");

        return page.table("Critical path", tables.criticalPath())
                .table("Nodes", tables.nodes(HOLDINGS_WIDTH))
                .drawnBy(data, "layout.js", "graph.js", "placement.js");
    }

    private static List<Object> node(NodeResult node, double load) {
        return List.of(GraphData.label(node.id()), load, (float) node.power());
    }
}
