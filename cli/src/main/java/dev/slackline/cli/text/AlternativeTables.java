package dev.slackline.cli.text;

import dev.slackline.Alternative;
import dev.slackline.Explanation;
import dev.slackline.Obstacle;
import dev.slackline.Result;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Instance;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The other nodes for the instances of one operator: what would change on those that are allowed, and why the rest are not. */
public final class AlternativeTables {
    private static final int MOST_GROUPS = 4;
    private static final int MOST_ALLOWED = 5;

    /** The groups that are shown share this many lines of obstacles. */
    private static final int MOST_OBSTACLES = 80;

    /** Later figures only break ties, and would make a row too wide. */
    private static final int MOST_FIGURES = 3;

    private final Explanation explanation;
    private final Result result;
    private final ResultTables names;
    private final List<String> figures;

    public AlternativeTables(Problem problem, Explanation explanation) {
        this.explanation = explanation;
        result = explanation.result();
        names = new ResultTables(problem, result);
        figures = explanation.figures().stream()
                .limit(MOST_FIGURES)
                .map(figure -> Units.nameIn(problem, figure))
                .toList();
    }

    /** One instance stands for those that are alike. */
    public String of(List<Instance> instances) {
        List<List<Instance>> groups = explanation.alike(instances);
        List<List<Instance>> shown = groups.subList(0, Math.min(groups.size(), MOST_GROUPS));
        int rest = instances.size() - shown.stream().mapToInt(List::size).sum();
        return shown.stream()
                        .map(group -> ofGroup(group, MOST_OBSTACLES / shown.size()))
                        .collect(Collectors.joining())
                + (rest == 0 ? "" : "\n… and " + Units.count(rest, "more instance") + "; choose one with --instance\n");
    }

    private String ofGroup(List<Instance> group, int mostObstacles) {
        Instance first = group.get(0);
        List<Alternative> all = explanation.distinctAlternatives(first);
        List<Alternative> allowed =
                all.stream().filter(other -> other.forbiddenBy().isEmpty()).toList();
        String headline =
                names.name(first) + " is on " + result.placement().assignments().get(first)
                        + (group.size() == 1
                                ? ""
                                : ", and stands for " + Units.count(group.size(), "instance") + " that are alike")
                        + "; the rules allow " + Units.number(nodesOf(allowed)) + " of "
                        + Units.count(nodesOf(all), "other node");
        return "\n" + ControlCharacters.spellOut(headline) + "\n" + allowed(allowed)
                + forbidden(all.subList(allowed.size(), all.size()), mostObstacles);
    }

    private String allowed(List<Alternative> alternatives) {
        Table table = table("instead on");
        List<List<Alternative>> rows = merged(alternatives, this::changes);
        List<List<Alternative>> shown = rows.subList(0, Math.min(rows.size(), MOST_ALLOWED));
        shown.forEach(row -> table.add(cells(name(row), changes(row.get(0)), "")));
        return table.toSection() + remainder(rows.subList(shown.size(), rows.size()), "");
    }

    /** A line for each obstacle. Nodes with the same obstacles share their lines, and the best of them gives the figures. */
    private String forbidden(List<Alternative> alternatives, int mostLines) {
        Table table = table("not on");
        List<List<Alternative>> rows =
                merged(alternatives, other -> other.obstacles().toString());
        int shown = 0;
        for (; shown < rows.size() && table.rows().size() < mostLines; shown++) {
            Alternative best = rows.get(shown).get(0);
            String name = name(rows.get(shown));
            List<String> changes = changes(best);
            for (Obstacle obstacle : best.obstacles()) {
                table.add(cells(name, changes, obstacle.toString()));
                name = "";
                changes = Collections.nCopies(figures.size(), "");
            }
        }
        List<List<Alternative>> rest = rows.subList(shown, rows.size());
        String rules = rest.stream()
                .flatMap(row -> row.get(0).forbiddenBy().stream())
                .distinct()
                .collect(Collectors.joining(", "));
        return table.toSection() + remainder(rest, ", forbidden by " + ControlCharacters.spellOut(rules));
    }

    private static List<List<Alternative>> merged(List<Alternative> alternatives, Function<Alternative, Object> text) {
        Map<Object, List<Alternative>> rows =
                alternatives.stream().collect(Collectors.groupingBy(text, LinkedHashMap::new, Collectors.toList()));
        return List.copyOf(rows.values());
    }

    private static String remainder(List<List<Alternative>> rows, String remark) {
        int nodes = rows.stream().mapToInt(AlternativeTables::nodesOf).sum();
        return nodes == 0 ? "" : "  … and " + Units.count(nodes, "more node") + remark + "\n";
    }

    private static String name(List<Alternative> row) {
        int others = nodesOf(row) - 1;
        return row.get(0).node() + (others == 0 ? "" : " and " + Units.number(others) + " more");
    }

    private static int nodesOf(List<Alternative> alternatives) {
        return alternatives.stream().mapToInt(Alternative::count).sum();
    }

    private Table table(String title) {
        return new Table("l" + "r".repeat(figures.size()) + "l", cells(title, figures, ""));
    }

    private static String[] cells(String first, List<String> middle, String last) {
        List<String> cells = new ArrayList<>(List.of(first));
        cells.addAll(middle);
        cells.add(last);
        return cells.toArray(String[]::new);
    }

    private List<String> changes(Alternative other) {
        return figures.stream()
                .map(figure ->
                        change(figure, result.value(figure), other.figures().value(figure)))
                .toList();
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
