package dev.slackline.cli.text;

import dev.slackline.ApplicationResult;
import dev.slackline.Explanation;
import dev.slackline.InstanceResult;
import dev.slackline.Result;
import dev.slackline.SizedProblem;
import dev.slackline.Sizing;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What {@code size} prints for people: the operators' parallelism, the machines, their cost, and what binds. */
public final class PlanTables {
    private static final int MOST_OPERATORS = 40;
    private static final int MOST_ROWS = 12;

    private final Problem asked;
    private final SizedProblem answer;
    private final Result result;

    public PlanTables(Problem asked, SizedProblem answer) {
        this.asked = asked;
        this.answer = answer;
        result = answer.result();
    }

    public String toText(String name, Sizing sizing, Objective objective) {
        String question = ControlCharacters.spellOut(name) + " at " + Units.number(sizing.load()) + " times its load"
                + (sizing.survives() == Sizing.Loss.NOTHING
                        ? ""
                        : ", surviving the loss of any "
                                + sizing.survives().name().toLowerCase(Locale.ROOT));
        if (!answer.found()) {
            return question + (result.stop() == Stop.CANCELLED ? ": interrupted, with " : ": ") + "no plan found\n\n  "
                    + ControlCharacters.spellOut(answer.advice().orElseThrow()) + "\n";
        }
        Explanation explanation = Slackline.explain(answer.problem(), result.placement(), objective);
        return question + ": " + Units.count(result.instances().size(), "instance") + " on "
                + Units.count(answer.problem().cluster().members().size(), "machine") + "\n"
                + figures().toSection()
                + operators().toSection(MOST_OPERATORS)
                + machines().toSection()
                + new ExplanationTables(answer.problem(), explanation).limits().toSection(MOST_ROWS);
    }

    private Table figures() {
        Table table = new Table("lrl");
        String first = Units.nameIn(asked, result.boundedFigure());
        double value = result.value(first);
        table.add(
                first,
                Units.figure(first, value),
                answer.bound() > 0
                        ? "lower bound " + Units.figure(first, answer.bound()) + Units.gap(value, answer.bound())
                        : "");
        if (!first.equals("cost") && result.cost() > 0) {
            table.add("cost", Units.figure("cost", result.cost()), "");
        }
        ServiceLevels levels = new ServiceLevels(asked);
        for (ApplicationResult worst :
                levels.worstFirst(result).stream().limit(1).toList()) {
            table.add("worst application", Units.seconds(worst.latency()), worst.id() + levels.remark(worst));
        }
        return table;
    }

    private Table operators() {
        Map<List<String>, List<InstanceResult>> instances = result.instances().stream()
                .collect(Collectors.groupingBy(row ->
                        List.of(row.instance().application(), row.instance().operator())));
        Table table = new Table("lrrr", "operator", "parallelism", "becomes", "fill");
        for (Application application : asked.applications()) {
            String prefix = asked.applications().size() > 1 ? application.id() + "/" : "";
            for (Operator operator : application.operators()) {
                List<InstanceResult> own = instances.getOrDefault(List.of(application.id(), operator.id()), List.of());
                table.add(
                        prefix + operator.id(),
                        Units.number(operator.parallelism()),
                        Units.number(own.size()),
                        Units.percent(own.stream()
                                .mapToDouble(InstanceResult::fill)
                                .max()
                                .orElse(0)));
            }
        }
        return table;
    }

    /** An entry of the catalogue is one kind of machine in one rack. */
    private Table machines() {
        Set<String> chosen =
                answer.problem().cluster().members().stream().map(Node::id).collect(Collectors.toSet());
        Table table = new Table("llrrr", "machine", "rack", "cores", "taken", "cost");
        for (Node kind : asked.cluster().nodes()) {
            List<Node> offered = kind.members();
            long taken =
                    offered.stream().filter(node -> chosen.contains(node.id())).count();
            if (taken > 0) {
                table.add(
                        kind.id(),
                        kind.rack().orElse("-"),
                        Units.number(kind.cores()),
                        Units.number((double) taken) + " of " + Units.number(offered.size()),
                        Units.figure("cost", (double) taken * kind.pricePerHour()));
            }
        }
        return table;
    }
}
