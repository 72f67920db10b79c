package dev.slackline.cli.text;

import dev.slackline.ApplicationResult;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** The figures that head a result: those that its problem gives a meaning, each with what to compare it with. */
final class FigureTable {
    private final Problem problem;
    private final Result result;
    private final Result dealt;
    private final boolean fleet;
    private final Table table = new Table("lrl");

    private FigureTable(Problem problem, Result result) {
        this.problem = problem;
        this.result = result;
        dealt = Slackline.place(problem, Options.iterations(0).withAlgorithm("round-robin"));
        fleet = result.applications().size() > 1;
    }

    static Table of(Problem problem, Result result) {
        FigureTable figures = new FigureTable(problem, result);
        figures.addLatencies();
        figures.addFlows();
        figures.addImbalances();
        figures.addCosts();
        return figures.table;
    }

    /** Without rates, as in a task graph, throughput, traffic and utilization are all 0. */
    static double throughput(Result result) {
        return result.applications().stream()
                .mapToDouble(ApplicationResult::throughput)
                .sum();
    }

    private void addLatencies() {
        if (fleet) {
            ServiceLevels levels = new ServiceLevels(problem);
            ApplicationResult worst = levels.worstFirst(result).get(0);
            table.add("worst application", Units.seconds(worst.latency()), worst.id() + levels.remark(worst));
        }
        table.add(
                summed("latency"),
                Units.seconds(result.latency()),
                bound(result.lowerBound(), "latency") + ", round-robin " + Units.seconds(dealt.latency())
                        + (dealt.feasible() ? "" : " (not feasible)"));
    }

    private void addFlows() {
        if (throughput(result) == 0) {
            return;
        }
        add(summed("mean latency"), "meanLatency");
        table.add(summed("throughput"), Units.rate(throughput(result)), saturation());
        if (decides("throughput")) {
            table.add("strain", Units.number(result.strain()), bound(result.bound(), "throughput"));
        }
        add("traffic", "traffic");
        if (decides("crossRackTraffic") || RackTables.hasRacks(problem)) {
            add("between racks", "crossRackTraffic");
        }
    }

    private void addImbalances() {
        if ((fleet && result.imbalance() > 0) || decides("imbalance")) {
            add("imbalance", "imbalance");
        }
        result.resourceImbalances().forEach((name, value) -> table.add(name, Units.figure(name, value), ""));
    }

    private void addCosts() {
        if (result.energy().isEmpty() && (result.power() > 0 || decides("power"))) {
            add("power", "power");
        } else if (result.power() > 0 || decides("energy")) {
            table.add("power", Units.scaled(result.power(), "W"), "round-robin " + Units.scaled(dealt.power(), "W"));
            add("energy", "energy");
        }
        if (result.cost() > 0 || dealt.cost() > 0 || decides("cost")) {
            add("cost", "cost");
        }
        result.userFigures().keySet().forEach(name -> add(name, name));
        table.add(
                "nodes used",
                Units.number(result.nodesUsed()),
                "of " + Units.number(problem.cluster().members().size())
                        + (decides("nodesUsed") ? ", " + bound(result.bound(), "nodesUsed") : ""));
    }

    private void add(String label, String figure) {
        List<String> remarks = new ArrayList<>();
        if (decides(figure)) {
            remarks.add(bound(result.bound(), figure));
        }
        if (dealt.value(figure) > 0) {
            remarks.add("round-robin " + Units.figure(figure, dealt.value(figure)));
        }
        table.add(label, Units.figure(figure, result.value(figure)), String.join(", ", remarks));
    }

    private boolean decides(String figure) {
        return Units.nameIn(problem, result.boundedFigure()).equals(figure);
    }

    private String summed(String label) {
        return fleet ? "sum of " + label : label;
    }

    private String bound(double bound, String figure) {
        String text =
                "lower bound " + (figure.equals("throughput") ? Units.number(bound) : Units.figure(figure, bound));
        return decides(figure) && result.feasible() ? text + Units.gap(result.value(figure), bound) : text;
    }

    private String saturation() {
        if (fleet) {
            return result.strain() > 0 ? "saturates at " + Units.number(1 / result.strain()) + " times all rates" : "";
        }
        OptionalDouble most = result.applications().get(0).maxThroughput();
        return most.isPresent() ? "saturates at " + Units.rate(most.getAsDouble()) : "";
    }
}
