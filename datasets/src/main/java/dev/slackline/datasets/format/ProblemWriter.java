package dev.slackline.datasets.format;

import dev.slackline.datasets.json.JsonOutput;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Grouping;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Link;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.PowerState;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import dev.slackline.model.Timing;
import dev.slackline.spi.UserRule;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes Slackline's own problem file, without the fields that are at their defaults. */
public final class ProblemWriter {
    private ProblemWriter() {}

    /** Writes nothing if a rule is refused. */
    public static void write(Problem problem, OutputStream stream) throws IOException {
        List<Map<String, Object>> rules = RuleWriter.of(problem);
        JsonOutput.write(stream, true, problem, (out, whole) -> {
            problem(out, whole);
            out.ifAny("rules", rules);
        });
    }

    public static boolean canHold(Problem problem, UserRule rule) {
        try {
            RuleWriter.fields(problem, rule);
            return true;
        } catch (InvalidInputException refusal) {
            return false;
        }
    }

    private static void problem(JsonOutput out, Problem problem) throws IOException {
        out.field("version", ProblemReader.VERSION);
        out.ifAny("description", problem.description());
        out.unless("timing", problem.timing(), Timing.PIPELINED);
        out.unless("variability", problem.variability(), 1.0);
        out.unless("contention", problem.contention(), true);
        out.objects("applications", problem.applications(), ProblemWriter::application);
        out.object("cluster", problem.cluster(), ProblemWriter::cluster);
    }

    private static void application(JsonOutput out, Application application) throws IOException {
        out.field("id", application.id());
        out.ifAny("description", application.description());
        out.unless("priority", application.priority(), 0);
        out.ifAny("maxLatency", application.maxLatency());
        out.ifAny("minThroughput", application.minThroughput());
        out.objects("operators", application.operators(), ProblemWriter::operator);
        out.objectsIfAny("streams", application.streams(), ProblemWriter::stream);
        out.ifAny("together", application.together());
        out.ifAny("apart", application.apart());
        out.ifAny("apartRacks", application.apartRacks());
    }

    private static void operator(JsonOutput out, Operator operator) throws IOException {
        out.field("id", operator.id());
        out.unless("parallelism", operator.parallelism(), 1);
        if (operator.hasRange()) {
            out.field("minParallelism", operator.minParallelism());
            out.field("maxParallelism", operator.maxParallelism());
        }
        if (operator.work() > 0 || (!operator.costs().isEmpty() && !operator.hasOnlyCosts())) {
            out.field("work", operator.work());
        }
        out.unless("wait", operator.waitTime(), 0.0);
        out.unless("concurrency", operator.concurrency(), 1);
        out.ifAny("costs", operator.costs());
        out.unless("rate", operator.rate(), 0.0);
        out.ifAny(
                "partitions",
                operator.partitionWeights().isEmpty() ? operator.partitions() : operator.partitionWeights());
        out.unless("selectivity", operator.selectivity(), 1.0);
        out.ifAny("demands", operator.demands());
        out.ifAny("totalDemands", operator.totalDemands());
        out.unless("state", operator.state(), 0.0);
        out.unless("totalState", operator.totalState(), 0.0);
        out.ifAny("nodes", operator.nodes());
        out.ifAny("requires", operator.requires());
        out.ifAny("maxPerNode", operator.maxPerNode());
        out.ifAny("maxPerRack", operator.maxPerRack());
        out.ifAny("rackSkew", operator.rackSkew());
        out.ifAny("slotGroup", operator.slotGroup());
        out.ifAny("description", operator.description());
    }

    private static void stream(JsonOutput out, Stream stream) throws IOException {
        out.field("from", stream.from());
        out.field("to", stream.to());
        out.unless("size", stream.size(), 0.0);
        out.unless("share", stream.share(), 1.0);
        out.unless("grouping", stream.grouping(), Grouping.SHUFFLE);
        out.ifAny("weights", stream.weights());
        out.unless("hotShare", stream.hotShare(), 0.0);
        out.unless("feedback", stream.feedback(), false);
        out.ifAny("description", stream.description());
    }

    private static void cluster(JsonOutput out, Cluster cluster) throws IOException {
        out.ifAny("description", cluster.description());
        out.unless("maxUtilization", cluster.maxUtilization(), 0.8);
        out.unless("latency", cluster.latency(), 0.0);
        out.unless("crossRackLatency", cluster.crossRackLatency(), cluster.latency());
        out.unless("remoteWorkPerTuple", cluster.remoteWorkPerTuple(), 0.0);
        out.unless("remoteWorkPerByte", cluster.remoteWorkPerByte(), 0.0);
        out.unless("crossRackPricePerGB", cluster.crossRackPricePerGB(), 0.0);
        out.objects("nodes", cluster.nodes(), ProblemWriter::node);
        out.objectsIfAny("links", cluster.links(), ProblemWriter::link);
        out.objectsIfAny("rackLinks", cluster.rackLinks(), ProblemWriter::link);
    }

    private static void node(JsonOutput out, Node node) throws IOException {
        out.field("id", node.id());
        out.ifAny("count", node.count());
        out.unless("speed", node.speed(), 1.0);
        out.unless("cores", node.cores(), 1.0);
        out.unless("failureProbability", node.failureProbability(), 0.0);
        out.unless("backgroundLoad", node.backgroundLoad(), 0.0);
        out.ifAny("bandwidth", node.bandwidth());
        out.ifAny("rack", node.rack());
        out.ifAny("labels", node.labels());
        out.ifAny("resources", node.resources());
        out.unless("idlePower", node.idlePower(), 0.0);
        out.unless("maxPower", node.maxPower(), node.idlePower());
        if (node.hasPrice()) {
            out.field("pricePerHour", node.pricePerHour());
        }
        out.unless("alwaysOn", node.alwaysOn(), false);
        out.unless("draining", node.draining(), false);
        out.unless("cordoned", node.cordoned(), false);
        out.objectsIfAny("lowerStates", node.lowerStates(), ProblemWriter::lowerState);
        out.ifAny("description", node.description());
    }

    private static void lowerState(JsonOutput out, PowerState state) throws IOException {
        out.field("frequency", state.frequency());
        out.field("idlePower", state.idlePower());
        out.field("maxPower", state.maxPower());
    }

    private static void link(JsonOutput out, Link link) throws IOException {
        out.field("from", link.from());
        out.field("to", link.to());
        out.ifAny("latency", link.latency());
        out.ifAny("bandwidth", link.bandwidth());
        out.ifAny("description", link.description());
    }
}
