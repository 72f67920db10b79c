package dev.slackline.datasets.format;

import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads a recorded workflow in WfFormat 1.5. A task's work is its run time, and an edge's size is that of the files which
 * the parent writes and the child reads.
 */
final class WfCommonsReader {
    private static final Keys FILE = Keys.among("WfCommons file", "name? workflow");
    private static final Keys WORKFLOW = Keys.among("workflow", "specification execution tasks jobs");
    private static final Keys SPECIFICATION = Keys.among("specification", "tasks files?");
    private static final Keys EXECUTION = Keys.among("execution", "tasks");
    private static final Keys TASK = Keys.among("task", "id parents? children? inputFiles? outputFiles?");
    private static final Keys DATA = Keys.among("file", "id sizeInBytes");
    private static final Keys RUN = Keys.among("task", "id runtimeInSeconds");

    private final JsonInput in;
    private final TaskGraph graph;
    private final Map<String, Task> tasks = new LinkedHashMap<>();
    private final Map<String, Value> sizes = new LinkedHashMap<>();
    private final Map<String, Value> runTimes = new LinkedHashMap<>();

    private record Task(String id, Fields fields, Set<String> reads, Set<String> writes) {}

    WfCommonsReader(JsonInput in, ReadContext context) {
        this.in = in;
        graph = new TaskGraph(context);
    }

    Problem problem() throws IOException {
        Fields file = in.object(FILE);
        while (file.next()) {
            if (file.key().equals("workflow")) {
                workflow();
            } else {
                graph.name(file.keep().string());
            }
        }
        file.require("workflow");
        Set<List<String>> joined = new HashSet<>();
        for (Task task : tasks.values()) {
            Value runTime = runTimes.get(task.id());
            if (runTime == null) {
                throw Lines.refuse(
                        task.fields().line(),
                        "task " + Lines.quote(task.id()) + " has no runtimeInSeconds in workflow.execution.tasks");
            }
            graph.task(task.fields().line(), task.id(), runTime.number());
            task.fields().items("parents").forEach(parent -> join(parent.line(), task(parent), task, joined));
            task.fields().items("children").forEach(child -> join(child.line(), task, task(child), joined));
        }
        return graph.problem(null);
    }

    private void workflow() throws IOException {
        Fields workflow = in.object(WORKFLOW);
        while (workflow.next()) {
            switch (workflow.key()) {
                case "specification" -> specification();
                case "execution" -> execution();
                default -> throw Lines.refuse(in.line(), "this is a WfFormat before 1.5; convert it to 1.5 first");
            }
        }
        workflow.require("specification");
    }

    private void specification() throws IOException {
        Fields specification = in.object(SPECIFICATION);
        while (specification.next()) {
            if (specification.key().equals("files")) {
                in.objects("files", DATA).forEach(file -> put(sizes, file, file.get("sizeInBytes")));
                continue;
            }
            for (Fields task : in.objects("tasks", TASK)) {
                String id = task.get("id").string();
                put(tasks, task, new Task(id, task, names(task, "inputFiles"), names(task, "outputFiles")));
            }
        }
        specification.require("tasks");
    }

    private void execution() throws IOException {
        Fields execution = in.object(EXECUTION);
        while (execution.next()) {
            in.objects("tasks", RUN).forEach(run -> put(runTimes, run, run.get("runtimeInSeconds")));
        }
    }

    private static <T> void put(Map<String, T> byId, Fields object, T value) {
        String id = object.get("id").string();
        if (byId.put(id, value) != null) {
            throw Lines.refuse(object.line(), "the id " + Lines.quote(id) + " stands twice in this list");
        }
    }

    private static Set<String> names(Fields task, String key) {
        return new LinkedHashSet<>(task.find(key).map(Value::strings).orElse(List.of()));
    }

    private Task task(Value id) {
        Task task = tasks.get(id.string());
        if (task == null) {
            throw Lines.unknown(id.line(), "task", id.string(), tasks.keySet());
        }
        return task;
    }

    /** Files list each edge at both of its ends, or at either. */
    private void join(int line, Task parent, Task child, Set<List<String>> joined) {
        if (!joined.add(List.of(parent.id(), child.id()))) {
            return;
        }
        boolean fewerWritten = parent.writes().size() < child.reads().size();
        List<String> passed = new ArrayList<>(fewerWritten ? parent.writes() : child.reads());
        passed.retainAll(fewerWritten ? child.reads() : parent.writes());
        double bytes = 0;
        for (String file : passed) {
            Value size = sizes.get(file);
            if (size == null) {
                throw Lines.unknown(child.fields().line(), "size of the file", file, sizes.keySet());
            }
            if (size.number() < 0) {
                throw size.mustBe("0 or more");
            }
            bytes += size.number();
        }
        graph.edge(line, parent.id(), child.id(), bytes);
    }
}
