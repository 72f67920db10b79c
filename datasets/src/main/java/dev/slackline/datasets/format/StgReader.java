package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Problem;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/**
 * Reads the Standard Task Graph format: the number of tasks, then a line {@code id cost k} for each and for a dummy entry
 * and exit. The k predecessors follow on that line, or each on a line of its own with its communication cost.
 */
final class StgReader {
    private final BufferedReader text;
    private final TaskGraph graph;
    private int line;

    StgReader(BufferedReader text, ReadContext context) {
        this.text = text;
        graph = new TaskGraph(context);
    }

    Problem problem() throws IOException {
        List<String> header = nextWords();
        if (header.size() != 1) {
            throw Lines.refuse(Math.max(1, line), "an STG file starts with the number of tasks, alone on its line");
        }
        long promised = count("the number of tasks", header.get(0)) + 2L;
        OperatorCount.check(line, promised);
        long tasks = 0;
        for (List<String> words = nextWords(); !words.isEmpty() && tasks <= promised; words = nextWords()) {
            task(words);
            tasks++;
        }
        if (tasks != promised) {
            throw Lines.refuse(
                    line,
                    "the first line promises " + promised + " tasks, the dummy entry and exit included, but there are "
                            + (tasks > promised ? "more" : tasks));
        }
        return graph.problem(null);
    }

    private void task(List<String> words) throws IOException {
        if (words.size() < 3) {
            throw Lines.refuse(line, "a task needs its number, its cost and its number of predecessors");
        }
        String id = id(words.get(0));
        graph.task(line, id, Value.of("the cost", line, words.get(1)).number());
        int predecessors = count("the number of predecessors", words.get(2));
        if (words.size() - 3 == predecessors) {
            for (String predecessor : words.subList(3, words.size())) {
                graph.edge(line, id(predecessor), id, 0);
            }
            return;
        }
        int taskLine = line;
        for (int k = 0; k < Math.max(1, predecessors); k++) {
            List<String> edge = words.size() == 3 ? nextWords() : List.of();
            if (edge.size() != 2) {
                throw Lines.refuse(
                        taskLine,
                        "task " + id + " promises " + predecessors + " predecessors, but lists "
                                + (words.size() - 3 + k));
            }
            graph.edge(
                    line,
                    id(edge.get(0)),
                    id,
                    Value.of("the communication cost", line, edge.get(1)).number());
        }
    }

    private String id(String word) {
        return String.valueOf(count("a task's number", word));
    }

    private int count(String name, String word) {
        Value value = Value.of(name, line, word);
        int count = value.integer();
        if (count < 0) {
            throw value.mustBe("0 or more");
        }
        return count;
    }

    /** The words of the next line that has any outside a comment; none at the end of the file. */
    private List<String> nextWords() throws IOException {
        List<String> words = new ArrayList<>();
        while (words.isEmpty()) {
            String content = text.readLine();
            if (content == null) {
                break;
            }
            line++;
            int comment = content.indexOf('#');
            StringTokenizer tokens = new StringTokenizer(comment < 0 ? content : content.substring(0, comment));
            while (tokens.hasMoreTokens()) {
                words.add(tokens.nextToken());
            }
        }
        return words;
    }
}
