package dev.slackline.datasets.format;

import dev.slackline.ApplicationResult;
import dev.slackline.Bottleneck;
import dev.slackline.InstanceResult;
import dev.slackline.Move;
import dev.slackline.NodeResult;
import dev.slackline.Result;
import dev.slackline.Violation;
import dev.slackline.datasets.json.JsonOutput;
import dev.slackline.model.Instance;
import java.io.IOException;
import java.util.Optional;

/** Writes the result file. */
public final class ResultWriter {
    private ResultWriter() {}

    public static void result(JsonOutput out, Result result) throws IOException {
        out.field("version", ProblemReader.VERSION);
        out.field("algorithm", result.algorithm());
        out.field("seed", result.seed());
        out.field("seconds", result.seconds());
        out.field("feasible", result.feasible());
        out.field("proved", result.proved());
        out.field("stop", result.stop());
        out.field("latency", result.latency());
        out.field("meanLatency", result.meanLatency());
        out.field("power", result.power());
        out.ifAny("energy", result.energy());
        out.field("traffic", result.traffic());
        out.field("nodesUsed", result.nodesUsed());
        out.field("crossRackTraffic", result.crossRackTraffic());
        out.field("cost", result.cost());
        out.field("strain", result.strain());
        out.field("imbalance", result.imbalance());
        for (var imbalance : result.resourceImbalances().entrySet()) {
            out.field(imbalance.getKey(), imbalance.getValue());
        }
        out.ifAny("userFigures", result.userFigures());
        out.field("lowerBound", result.lowerBound());
        out.field("bound", result.bound());
        out.objects("applications", result.applications(), ResultWriter::application);
        out.ifAny("waiting", result.waiting());
        out.objects("placement", result.instances(), ResultWriter::row);
        out.objects("nodes", result.nodes(), ResultWriter::node);
        out.objects("violations", result.violations(), ResultWriter::violation);
        out.ifAny("overruled", result.overruled());
        if (result.moves().isPresent()) {
            out.objects("moves", result.moves().get(), ResultWriter::move);
        }
    }

    private static void application(JsonOutput out, ApplicationResult application) throws IOException {
        out.field("id", application.id());
        out.field("latency", application.latency());
        out.field("meanLatency", application.meanLatency());
        out.field("throughput", application.throughput());
        out.field("maxThroughput", application.maxThroughput());
        out.objects("criticalPath", application.criticalPath(), ResultWriter::instance);
        bottleneck(out, application.bottleneck());
    }

    static void bottleneck(JsonOutput out, Optional<Bottleneck> bottleneck) throws IOException {
        if (bottleneck.isEmpty()) {
            out.field("bottleneck", bottleneck);
            return;
        }
        out.object("bottleneck", bottleneck.get(), (inner, found) -> {
            inner.field("rule", found.rule());
            inner.field("share", found.share());
            inner.ifAny("node", found.node());
            inner.ifAny("operator", found.instance().map(Instance::operator));
            inner.ifAny("instance", found.instance().map(Instance::index));
        });
    }

    static void instance(JsonOutput out, Instance instance) throws IOException {
        out.field("application", instance.application());
        out.field("operator", instance.operator());
        out.field("instance", instance.index());
    }

    static void row(JsonOutput out, InstanceResult row) throws IOException {
        instance(out, row.instance());
        out.field("node", row.node());
        out.field("start", row.start());
        out.field("slack", row.slack());
        out.field("rate", row.rate());
        out.field("busy", row.busy());
    }

    static void node(JsonOutput out, NodeResult node) throws IOException {
        out.field("id", node.id());
        out.field("state", node.state());
        out.field("utilization", node.utilization());
        out.field("resources", node.resources());
    }

    static void violation(JsonOutput out, Violation violation) throws IOException {
        out.field("rule", violation.rule());
        out.unless("hard", violation.hard(), true);
        out.ifAny("application", violation.application());
        out.ifAny("operator", violation.operator());
        out.ifAny("instance", violation.instance());
        out.ifAny("node", violation.node());
        out.ifAny("resource", violation.resource());
        out.field("needed", violation.needed());
        out.field("available", violation.available());
        out.field("message", violation.message());
    }

    private static void move(JsonOutput out, Move move) throws IOException {
        instance(out, move.instance());
        out.field("from", move.from());
        out.field("to", Optional.ofNullable(move.to()));
        out.field("forced", move.forced());
        out.field("purpose", move.purpose());
        out.field("stopFirst", move.stopFirst());
    }
}
