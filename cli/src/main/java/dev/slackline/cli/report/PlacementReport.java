package dev.slackline.cli.report;

import dev.slackline.NodeResult;
import dev.slackline.Result;
import dev.slackline.SizedProblem;
import dev.slackline.Violation;
import dev.slackline.cli.text.PlanTables;
import dev.slackline.cli.text.RackTables;
import dev.slackline.cli.text.ResultSummary;
import dev.slackline.cli.text.ResultTables;
import dev.slackline.cli.text.Table;
import dev.slackline.cli.text.Units;
import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.format.ResultNotes;
import dev.slackline.model.Application;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The graph coloured by node, a Gantt chart in exclusive timing, and the load and power of each node. */
public final class PlacementReport {
    private static final int HOLDINGS_WIDTH = 120;

    private PlacementReport() {}

    public static TextFiles.Content of(String title, Problem problem, Result result, ResultNotes notes) {
        return of(title, problem, result, notes, new ResultTables(problem, result).figures(), Map.of());
    }

    /** The report of a sized plan, which must have been found. */
    public static TextFiles.Content of(String title, Problem asked, SizedProblem answer) {
        PlanTables plan = new PlanTables(asked, answer);
        Result result = answer.result();
        return of(title, answer.problem(), result, ResultNotes.of(result), plan.figures(), plan.sections());
    }

    private static TextFiles.Content of(
            String title, Problem problem, Result result, ResultNotes notes, Table figures, Map<String, Table> plan) {
        ResultTables tables = new ResultTables(problem, result);
        GraphData drawing = new GraphData(result.admitted(), result, tables);
        String subtitle = Units.count(result.placement().assignments().size(), "instance") + " in " + problem.timing()
                + " timing: " + ResultSummary.verdict(result);
        Page page = new Page("placement", title, subtitle)
                .cards(figures)
                .warnings("Applications that wait", waiting(problem, result, notes))
                .warnings(
                        "Violations",
                        ResultTables.violations(result.violations().stream()
                                .filter(found -> !waits(found))
                                .toList()));
        plan.forEach(page::table);
        page.table(Units.count(notes.moves().size(), "move") + ", in order", tables.moves(notes.moves()));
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

    private static boolean waits(Violation violation) {
        return violation.rule().equals(ResultNotes.WAITING);
    }

    /** The highest priority first. */
    private static Table waiting(Problem problem, Result result, ResultNotes notes) {
        Map<String, String> reasons = result.violations().stream()
                .filter(PlacementReport::waits)
                .collect(Collectors.toMap(found -> found.application().orElseThrow(), Violation::message));
        reasons.replaceAll(notes.reasons()::getOrDefault);
        Table table = new Table("lrl", "application", "priority", "why");
        problem.applications().stream()
                .filter(application -> reasons.containsKey(application.id()))
                .sorted(Comparator.comparingInt(Application::priority).reversed())
                .forEach(application -> table.add(
                        application.id(),
                        "priority " + application.priority(),
                        reasons.getOrDefault(application.id(), "")));
        return table;
    }

    private static List<Object> node(NodeResult node, double load) {
        return List.of(GraphData.label(node.id()), load, (float) node.power());
    }
}
