package dev.slackline.datasets.format;

import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import dev.slackline.model.Timing;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Draws the operators and streams of a problem in Graphviz's DOT language. */
public final class DotWriter {
    private static final int MOST_NODES_LISTED = 8;
    private static final Pattern ESCAPING_BACKSLASH = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+\\\\(?=\"|\\z)");

    private final Problem problem;
    private final Writer out;

    /** For each application and operator, how many of its instances each node holds. */
    private final Map<List<String>, Map<String, Integer>> hosts = new HashMap<>();

    public DotWriter(Problem problem, Placement placement, OutputStream stream) {
        this.problem = problem;
        out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
        placement
                .assignments()
                .forEach((instance, node) -> hosts.computeIfAbsent(
                                List.of(instance.application(), instance.operator()), unused -> new LinkedHashMap<>())
                        .merge(node, 1, Integer::sum));
    }

    public void write() throws IOException {
        List<Application> applications = problem.applications();
        boolean several = applications.size() != 1;
        out.write("digraph "
                + quote(several ? "applications" : applications.get(0).id()) + " {\n");
        out.write("  rankdir=LR;\n  node [shape=box, style=rounded];\n");
        for (int k = 0; k < applications.size(); k++) {
            Application application = applications.get(k);
            if (several) {
                out.write("  subgraph cluster_" + k + " {\n    label=" + label(List.of(application.id())) + ";\n");
                application(application, "    ", k + "/");
                out.write("  }\n");
            } else {
                application(application, "  ", "");
            }
        }
        out.write("}\n");
        out.flush();
    }

    private void application(Application application, String indent, String prefix) throws IOException {
        for (Operator operator : application.operators()) {
            out.write(indent + quote(prefix + operator.id()) + " [label=" + label(describe(application, operator))
                    + (operator.hasOnlyCosts() ? "" : weight(operator.work())) + "];\n");
        }
        for (Stream stream : application.streams()) {
            String grouping = problem.timing() == Timing.EXCLUSIVE
                    ? ""
                    : stream.grouping().toString();
            out.write(indent + quote(prefix + stream.from()) + " -> " + quote(prefix + stream.to()) + " [label="
                    + label(List.of(grouping)) + weight(stream.size())
                    + (stream.feedback() ? ", style=dashed, constraint=false" : "") + "];\n");
        }
    }

    private List<String> describe(Application application, Operator operator) {
        List<String> lines = new ArrayList<>();
        lines.add(operator.id() + times(operator.parallelism()));
        Map<String, Integer> counts = hosts.getOrDefault(List.of(application.id(), operator.id()), Map.of());
        if (counts.size() > MOST_NODES_LISTED) {
            lines.add("on " + counts.size() + " nodes");
        } else {
            counts.forEach((node, count) -> lines.add("on " + node + times(count)));
        }
        return lines;
    }

    private static String times(int count) {
        return count > 1 ? " x" + count : "";
    }

    /** Only a task graph gets weights: read back, a drawing of streams would silently lack its rates. */
    private String weight(double amount) {
        return problem.timing() == Timing.EXCLUSIVE ? ", Weight=\"" + amount + '"' : "";
    }

    /** Graphviz reads entities and backslashes in a label, where they must stay text. */
    private static String label(List<String> lines) {
        return lines.stream()
                .map(ControlCharacters::spellOut)
                .map(line -> line.replace("&", "&amp;").replace("\\", "\\\\").replace("\"", "\\\""))
                .collect(Collectors.joining("\\n", "\"", "\""));
    }

    /**
     * Quotes cannot hold an odd run of backslashes before a quote or the end. Such an id goes in angle
     * brackets, or gains a backslash if it has brackets of its own.
     */
    private static String quote(String name) {
        String id = ControlCharacters.spellOut(name);
        Matcher odd = ESCAPING_BACKSLASH.matcher(id);
        if (odd.find() && !id.contains("<") && !id.contains(">")) {
            return '<' + id + '>';
        }
        return '"' + odd.replaceAll("$0\\\\").replace("\"", "\\\"") + '"';
    }
}
