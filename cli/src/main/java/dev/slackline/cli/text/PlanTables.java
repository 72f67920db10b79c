package dev.slackline.cli.text;

import dev.slackline.ApplicationResult;
import dev.slackline.Explanation;
import dev.slackline.LossResult;
import dev.slackline.Result;
import dev.slackline.SizedOperator;
import dev.slackline.SizedProblem;
import dev.slackline.Sizing;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What {@code size} prints for people: the operators' parallelism, the machines, their cost, and what binds. */
public final class PlanTables {
    /** Of more operators than this, only those that change are shown. */
    private static final int MOST_UNCHANGED = 20;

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
            return question + (answer.stop() == Stop.CANCELLED ? ": interrupted, with " : ": ") + "no plan found\n\n"
                    + answer.advice()
                            .orElseThrow()
                            .lines()
                            .map(line -> "  " + ControlCharacters.spellOut(line) + "\n")
                            .collect(Collectors.joining());
        }
        Explanation explanation = Slackline.explain(answer.problem(), result.placement(), objective);
        return question + ": " + Units.count(result.instances().size(), "instance") + " on "
                + Units.count(answer.problem().cluster().members().size(), "machine") + "\n"
                + figures().toSection()
                + operators().toSection()
                + machines().toSection()
                + losses().toSection(MOST_ROWS)
                + new ExplanationTables(answer.problem(), explanation).limits().toSection(MOST_ROWS);
    }

    /** For a report, by heading. A plan must have been found. */
    public Map<String, Table> sections() {
        Map<String, Table> sections = new LinkedHashMap<>();
        sections.put("Machines", machines());
        sections.put("Parallelism", operators());
        sections.put("Losses", losses());
        return sections;
    }

    public Table figures() {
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
        if (answer.stop() != Stop.DONE) {
            table.add("search ended", answer.stop().toString(), "a better plan may exist");
        }
        if (!answer.losses().isEmpty()) {
            double cost =
                    answer.losses().stream().mapToDouble(LossResult::cost).max().orElseThrow();
            int moves = answer.losses().stream()
                    .mapToInt(LossResult::otherMoves)
                    .max()
                    .orElseThrow();
            table.add(
                    "cost after a loss",
                    Units.figure("cost", cost),
                    "at most, with at most " + Units.count(moves, "other move"));
        }
        if (result.moves().isPresent()) {
            table.add("moves", Units.number(result.moves().get().size()), "listed in --result");
        }
        ServiceLevels levels = new ServiceLevels(asked);
        for (ApplicationResult worst :
                levels.worstFirst(result).stream().limit(1).toList()) {
            table.add("worst application", Units.seconds(worst.latency()), worst.id() + levels.remark(worst));
        }
        return table;
    }

    private Table operators() {
        Table table = new Table("lrrr", "operator", "parallelism", "becomes", "fill");
        List<SizedOperator> all = answer.operators();
        List<SizedOperator> shown = all.stream()
                .filter(each -> all.size() <= MOST_UNCHANGED || each.before() != each.after())
                .toList();
        for (SizedOperator operator : shown) {
            table.add(
                    (asked.applications().size() > 1 ? operator.application() + "/" : "") + operator.operator(),
                    Units.number(operator.before()),
                    Units.number(operator.after()),
                    Units.percent(operator.fill()));
        }
        if (shown.size() < all.size()) {
            table.add(Units.number(all.size() - shown.size()) + " unchanged", "", "", "");
        }
        return table;
    }

    /** Those with the most other moves first. */
    private Table losses() {
        Table table = new Table("lrrr", "loss of", "forced moves", "other moves", "cost");
        answer.losses().stream()
                .sorted(Comparator.comparingInt(loss -> -loss.otherMoves()))
                .forEach(loss -> table.add(
                        nameOf(loss.lost()),
                        Units.number(loss.forcedMoves()),
                        Units.number(loss.otherMoves()),
                        Units.figure("cost", loss.cost())));
        return table;
    }

    static String nameOf(String lost) {
        return lost.isEmpty() ? "the nodes without a rack" : ControlCharacters.spellOut(lost);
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
