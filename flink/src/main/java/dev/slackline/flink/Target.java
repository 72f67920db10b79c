package dev.slackline.flink;

import dev.slackline.datasets.text.Lines;
import dev.slackline.flink.Job.Input;
import dev.slackline.flink.Job.Vertex;
import dev.slackline.model.Application;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The parallelism that a sized application asks of its job, checked against the job as it runs now.
 *
 * @param operators by the id of their vertex
 * @param asMeasured whether the job has neither restarted nor changed since it was measured
 */
record Target(Job job, Map<String, Operator> operators, boolean asMeasured) {
    static Target of(Rest rest, Application sized) {
        String id = Descriptions.jobId(sized)
                .orElseThrow(() -> new InvalidInputException(
                        sized.toString(), "its description names no job; start from what measure --flink writes"));
        Job job = Job.read(rest, id);
        Map<String, Operator> operators = new HashMap<>();
        sized.operators()
                .forEach(operator ->
                        operators.put(Descriptions.vertexId(operator).orElse(""), operator));
        Set<String> vertices = job.vertices().stream().map(Vertex::id).collect(Collectors.toSet());
        if (!operators.keySet().equals(vertices) || sized.operators().size() != vertices.size()) {
            throw job.refuse("its vertices are not the problem's operators; measure it again");
        }
        Target target = new Target(job, operators, sized.description().contains(Descriptions.of(job)));
        if (!target.isMetBy(job)) {
            if (!target.asMeasured()) {
                throw job.refuse("it has restarted or changed since it was measured; measure it again");
            }
            job.vertices().forEach(target::check);
        }
        return target;
    }

    private void check(Vertex vertex) {
        Operator operator = operator(vertex.id());
        if (operator.parallelism() > vertex.keyGroups()) {
            throw job.refuse(Lines.quote(operator.id()) + " cannot have parallelism " + operator.parallelism()
                    + ", as its maxParallelism in Flink is " + vertex.keyGroups());
        }
        for (Input input : vertex.inputs()) {
            Operator sender = operator(input.from());
            // Flink would accept it, and deal the records among several receivers out of order.
            if (input.isForward() && sender.parallelism() != operator.parallelism()) {
                throw job.refuse("a FORWARD edge joins " + Lines.quote(sender.id()) + " and "
                        + Lines.quote(operator.id()) + ", so they need the same parallelism, not "
                        + sender.parallelism() + " and " + operator.parallelism());
            }
        }
    }

    /** Flink shares too few slots among the groups, and narrows each by itself. */
    void checkShortOf(int lacking) {
        Map<String, String> groups = job.vertices().stream().collect(Collectors.toMap(Vertex::id, Vertex::slotGroup));
        for (Vertex vertex : job.vertices()) {
            for (Input input : vertex.inputs()) {
                if (input.isForward()
                        && width(vertex) > 1
                        && !vertex.slotGroup().equals(groups.get(input.from()))) {
                    throw job.refuse("a FORWARD edge joins "
                            + Lines.quote(operator(input.from()).id()) + " and "
                            + Lines.quote(operator(vertex.id()).id())
                            + " across slot sharing groups, so they could differ while slots are short; add "
                            + lacking + " first");
                }
            }
        }
    }

    Operator operator(String vertexId) {
        return Objects.requireNonNull(operators.get(vertexId));
    }

    int width(Vertex vertex) {
        return operator(vertex.id()).parallelism();
    }

    List<Integer> widths() {
        return job.vertices().stream().map(this::width).toList();
    }

    boolean isMetBy(Job running) {
        return running.widths().equals(widths());
    }

    /** Below 0 if it frees some. */
    int addedSlots() {
        return job.slots(this::width) - job.slots(Vertex::parallelism);
    }
}
