package dev.slackline.datasets.format;

import dev.slackline.ApplicationResult;
import dev.slackline.Capacity;
import dev.slackline.Explanation;
import dev.slackline.LatencyParts;
import dev.slackline.Limit;
import dev.slackline.Result;
import dev.slackline.SizedProblem;
import dev.slackline.datasets.json.JsonOutput;
import dev.slackline.model.Instance;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Writes the answers of {@code explain}, {@code size} and {@code capacity}. */
public final class AnswerWriter {
    private AnswerWriter() {}

    /** One line of JSON, with the other nodes for each of the given instances. */
    public static void write(Explanation explanation, List<Instance> instances, OutputStream out) throws IOException {
        JsonOutput.write(out, false, explanation, (json, value) -> explanation(json, value, instances));
    }

    /** One line of JSON, which can be read as a result. An infinite factor is null. */
    public static void write(Capacity capacity, OutputStream out) throws IOException {
        JsonOutput.write(out, false, capacity, AnswerWriter::capacity);
    }

    /** One line of JSON. Without a plan, the cost is null and the lists are empty. */
    public static void write(SizedProblem sized, OutputStream out) throws IOException {
        JsonOutput.write(out, false, sized, AnswerWriter::size);
    }

    private static void size(JsonOutput out, SizedProblem sized) throws IOException {
        out.field("version", ProblemReader.VERSION);
        out.field("found", sized.found());
        out.field("proved", sized.proved());
        out.field("cost", Optional.of(sized.result().cost()).filter(cost -> sized.found()));
        out.field("bound", sized.bound());
        out.field("stop", sized.stop().toString());
        out.objects("operators", sized.found() ? sized.operators() : List.of(), (inner, operator) -> {
            inner.field("application", operator.application());
            inner.field("operator", operator.operator());
            inner.field("before", operator.before());
            inner.field("after", operator.after());
            inner.field("fill", operator.fill());
        });
        out.objects("nodes", sized.found() ? sized.result().nodes() : List.of(), ResultWriter::node);
        out.objects("losses", sized.losses(), (inner, loss) -> {
            inner.field("lost", loss.lost());
            inner.field("nodes", loss.nodes());
            inner.field("forcedMoves", loss.forcedMoves());
            inner.field("otherMoves", loss.otherMoves());
            inner.field("cost", loss.cost());
            inner.objects("placement", loss.placement().assignments().entrySet(), (row, assignment) -> {
                ResultWriter.instance(row, assignment.getKey());
                row.field("node", assignment.getValue());
            });
        });
        out.field("advice", sized.advice());
    }

    private static void explanation(JsonOutput out, Explanation explanation, List<Instance> instances)
            throws IOException {
        Result result = explanation.result();
        out.field("version", ProblemReader.VERSION);
        out.field("feasible", result.feasible());
        out.field("figures", figures(explanation, result::value));
        out.objects(
                "applications",
                result.applications(),
                (inner, application) -> application(inner, application, explanation.latencyParts(application.id())));
        out.objects("limits", explanation.limits(), AnswerWriter::limit);
        out.objects("violations", result.violations(), ResultWriter::violation);
        if (!instances.isEmpty()) {
            AlternativesWriter.write(out, explanation, instances);
        }
    }

    static Map<String, Double> figures(Explanation explanation, ToDoubleFunction<String> valueOf) {
        Map<String, Double> values = new LinkedHashMap<>();
        explanation.figures().forEach(figure -> values.put(figure, valueOf.applyAsDouble(figure)));
        return values;
    }

    private static void application(JsonOutput out, ApplicationResult application, LatencyParts parts)
            throws IOException {
        out.field("id", application.id());
        out.field("latency", application.latency());
        out.field("service", parts.service());
        out.field("waiting", parts.waiting());
        out.field("queues", parts.queues());
        out.field("hops", parts.hops());
        ResultWriter.bottleneck(out, application.bottleneck());
    }

    private static void limit(JsonOutput out, Limit limit) throws IOException {
        out.field("rule", limit.rule());
        out.field("subject", limit.subject());
        out.field("used", limit.used());
        out.field("available", limit.available());
        out.unless("background", limit.background(), 0.0);
    }

    private static void capacity(JsonOutput out, Capacity capacity) throws IOException {
        out.field("version", ProblemReader.VERSION);
        // JSON has no infinity.
        out.field("factor", Optional.of(capacity.factor()).filter(Double::isFinite));
        out.field("bound", Optional.of(capacity.bound()).filter(Double::isFinite));
        out.field("stop", capacity.stop().toString());
        out.field("loss", capacity.loss());
        if (capacity.limit().isPresent()) {
            out.object("limit", capacity.limit().get(), ResultWriter::violation);
        } else {
            out.field("limit", capacity.limit());
        }
        out.objects("placement", capacity.result().instances(), ResultWriter::row);
        out.objects("nodes", capacity.result().nodes(), ResultWriter::node);
    }
}
