package dev.slackline.datasets.format;

import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import dev.slackline.model.Timing;
import java.io.IOException;
import java.util.List;

/** Reads Slackline's own problem file. */
final class ProblemReader {
    /** Of the problem and result files: the one that is written, and the newest that is read. */
    static final int VERSION = 1;

    static final Keys PROBLEM = Keys.only(
            "problem", "$schema? version description? timing variability contention applications cluster? rules?");
    static final Keys APPLICATION = Keys.only(
            "application",
            "id description? priority operators streams? maxLatency? minThroughput? together? apart? apartRacks?");
    static final Keys OPERATOR = Keys.only(
            "operator",
            "id description? parallelism work costs? rate selectivity demands? state nodes? requires?"
                    + " maxPerNode? maxPerRack? wait concurrency minParallelism? maxParallelism?"
                    + " partitions? totalDemands? totalState rackSkew? slotGroup?");
    static final Keys STREAM =
            Keys.only("stream", "from to description? size share grouping weights? hotShare feedback");

    private final JsonInput in;
    private final ReadContext context;
    private final Lines lines;
    private final OperatorCount operatorCount = new OperatorCount();

    ProblemReader(JsonInput in, ReadContext context) {
        this.in = in;
        this.context = context;
        lines = context.lines();
    }

    Problem problem() throws IOException {
        Problem.Builder problem = Problem.builder();
        Cluster cluster = null;
        List<Fields> rules = List.of();
        Fields fields = in.object(PROBLEM);
        while (fields.next()) {
            switch (fields.key()) {
                case "applications" -> problem.applications(in.list("applications", unused -> application()));
                case "cluster" -> cluster = new ClusterReader(in, lines).cluster();
                case "rules" -> rules = in.objects("rules", RuleReader.RULE);
                case "version" -> checkVersion(fields.keep());
                default -> fields.keep();
            }
        }
        fields.require("applications");
        return RuleReader.withRules(context.finish(fields.fill(problem, ProblemReader::set), cluster), rules);
    }

    static void checkVersion(Value version) {
        if (version.number() > VERSION) {
            throw version.refuse("the file has version " + version.text().strip() + ", and this release reads version "
                    + VERSION + "; use a newer Slackline");
        }
        if (version.number() != VERSION) {
            throw version.mustBe(String.valueOf(VERSION));
        }
    }

    private static void set(Problem.Builder problem, Value value) {
        switch (value.name()) {
            case "description" -> problem.description(value.string());
            case "timing" -> problem.timing(value.choice(Timing.values()));
            case "variability" -> problem.variability(value.number());
            case "contention" -> problem.contention(value.bool());
            default -> {}
        }
    }

    private Application application() throws IOException {
        List<Operator> operators = List.of();
        List<Stream> streams = List.of();
        Fields fields = in.object(APPLICATION);
        while (fields.next()) {
            switch (fields.key()) {
                case "operators" -> operators = in.list("operators", unused -> operator());
                case "streams" -> streams = in.list("streams", unused -> stream());
                default -> fields.keep();
            }
        }
        fields.require("operators");
        return application(fields, operators, streams);
    }

    private Application application(Fields fields, List<Operator> operators, List<Stream> streams) {
        return lines.build(
                fields.line(),
                () -> fields.fill(Application.builder(fields.get("id").string()), this::set)
                        .operators(operators)
                        .streams(streams)
                        .build());
    }

    private void set(Application.Builder application, Value value) {
        switch (value.name()) {
            case "description" -> application.description(value.string());
            case "priority" -> application.priority(value.integer());
            case "maxLatency" -> application.maxLatency(value.number());
            case "minThroughput" -> application.minThroughput(value.number());
            case "together" -> value.items().forEach(group -> application.together(group(group)));
            case "apart" -> value.items().forEach(group -> application.apart(group(group)));
            case "apartRacks" -> value.items().forEach(group -> application.apartRacks(group(group)));
            default -> {}
        }
    }

    private List<String> group(Value group) {
        return lines.note(group.line(), group.strings());
    }

    private Operator operator() throws IOException {
        operatorCount.add(in.line());
        Fields fields = in.object(OPERATOR).keepAll();
        return lines.build(
                fields.line(),
                () -> fields.fill(Operator.builder(fields.get("id").string()), ProblemReader::set)
                        .build());
    }

    private static void set(Operator.Builder operator, Value value) {
        switch (value.name()) {
            case "description" -> operator.description(value.string());
            case "parallelism" -> operator.parallelism(value.integer());
            case "minParallelism" -> operator.minParallelism(value.integer());
            case "maxParallelism" -> operator.maxParallelism(value.integer());
            case "work" -> operator.work(value.number());
            case "wait" -> operator.wait(value.number());
            case "concurrency" -> operator.concurrency(value.integer());
            case "costs" -> value.entries().forEach(cost -> operator.cost(cost.name(), cost.number()));
            case "rate" -> operator.rate(value.number());
            case "partitions" -> {
                if (value.kind() == Value.Kind.LIST) {
                    operator.partitions(
                            value.items().stream().map(Value::number).toList());
                } else {
                    operator.partitions(value.integer());
                }
            }
            case "selectivity" -> operator.selectivity(value.number());
            case "demands" -> value.entries().forEach(demand -> operator.demand(demand.name(), demand.number()));
            case "totalDemands" -> value.entries().forEach(total -> operator.totalDemand(total.name(), total.number()));
            case "state" -> operator.state(value.number());
            case "totalState" -> operator.totalState(value.number());
            case "nodes" -> operator.nodes(value.strings());
            case "requires" -> value.strings().forEach(operator::requires);
            case "maxPerNode" -> operator.maxPerNode(value.integer());
            case "maxPerRack" -> operator.maxPerRack(value.integer());
            case "rackSkew" -> operator.rackSkew(value.integer());
            case "slotGroup" -> operator.slotGroup(value.string());
            default -> {}
        }
    }

    private Stream stream() throws IOException {
        Fields fields = in.object(STREAM).keepAll();
        String from = fields.get("from").string();
        String to = fields.get("to").string();
        return lines.build(
                fields.line(),
                () -> fields.fill(Stream.builder(from, to), ProblemReader::set).build());
    }

    private static void set(Stream.Builder stream, Value value) {
        switch (value.name()) {
            case "description" -> stream.description(value.string());
            case "size" -> stream.size(value.number());
            case "share" -> stream.share(value.number());
            case "grouping" -> stream.grouping(value.choice(Grouping.values()));
            case "weights" ->
                stream.weights(value.items().stream().mapToDouble(Value::number).toArray());
            case "hotShare" -> stream.hotShare(value.number());
            case "feedback" -> stream.feedback(value.bool());
            default -> {}
        }
    }
}
