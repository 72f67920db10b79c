package dev.slackline.datasets.format;

import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import dev.slackline.model.Timing;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the placement, the nodes' states and the applications that wait from a result file, and passes over its figures. */
public final class PlacementReader {
    private static final Keys RESULT = Keys.only(
            "result",
            "version description algorithm seed seconds feasible proved stop latency meanLatency power energy traffic"
                    + " nodesUsed crossRackTraffic cost strain userFigures lowerBound bound applications placement"
                    + " imbalance imbalance:* nodes? violations waiting? overruled moves");
    private static final Keys ROW =
            Keys.only("placement row", "application operator instance node start? slack rate busy description");
    private static final Keys NODE = Keys.only("node", "id state? utilization resources description");

    private final JsonInput in;
    private final Timing timing;
    private final @Nullable ResultNotes notes;
    private final Placement.Builder placement = Placement.builder();

    private record Row(int line, Instance instance, String node, OptionalDouble start) {}

    private PlacementReader(JsonInput in, Timing timing, @Nullable ResultNotes notes) {
        this.notes = notes;
        this.in = in;
        this.timing = timing;
    }

    /** It also fills the notes, if there are any. */
    public static TextFiles.Parser<Placement> parser(Timing timing, @Nullable ResultNotes notes) {
        return text -> {
            List<String> keys = JsonInput.outerKeys(Format.peek(text));
            if (keys.contains("cluster") && !keys.contains("placement")) {
                throw Lines.refuse(1, "this is a problem file, where a result is needed");
            }
            return JsonInput.parse(text, in -> new PlacementReader(in, timing, notes).placement());
        };
    }

    private Placement placement() throws IOException {
        Fields fields = in.object(RESULT);
        while (fields.next()) {
            switch (fields.key()) {
                case "version" -> ProblemReader.checkVersion(fields.keep());
                case "placement" -> assign(in.list("placement", unused -> row()));
                case "waiting" ->
                    placement.waiting(
                            in.list("waiting", unused -> in.value("waiting").string()));
                case "nodes" -> states(in.objects("nodes", NODE));
                case "moves", "violations" -> note(fields.key());
                default -> in.skip();
            }
        }
        fields.require("placement");
        return placement.build();
    }

    private void note(String key) throws IOException {
        if (notes == null || in.isNull()) {
            in.skip();
        } else {
            notes.read(key, in);
        }
    }

    private Row row() throws IOException {
        Fields row = in.object(ROW).keepAll();
        Value start = row.find("start").orElse(null);
        return new Row(
                row.line(),
                instance(row),
                row.get("node").string(),
                start == null ? OptionalDouble.empty() : OptionalDouble.of(start.number()));
    }

    static Instance instance(Fields row) {
        String application = row.get("application").string();
        String operator = row.get("operator").string();
        int index = row.get("instance").integer();
        return Lines.on(row.line(), () -> Instance.of(application, operator, index));
    }

    private void assign(List<Row> rows) {
        Set<Instance> placed = new HashSet<>();
        for (Row row : rows) {
            if (!placed.add(row.instance())) {
                throw Lines.refuse(row.line(), Lines.quote(row.instance().toString()) + " is placed twice");
            }
        }
        if (timing == Timing.EXCLUSIVE) {
            requireOneOrder(rows);
            rows.sort(Comparator.comparingDouble(row -> row.start().orElse(0)));
        }
        rows.forEach(row -> placement.assign(row.instance(), row.node()));
    }

    private static void requireOneOrder(List<Row> rows) {
        Map<String, Row> firstOnNode = new HashMap<>();
        for (Row row : rows) {
            Row first = firstOnNode.putIfAbsent(row.node(), row);
            if (first != null && first.start().isPresent() != row.start().isPresent()) {
                throw Lines.refuse(
                        (row.start().isPresent() ? first : row).line(),
                        "this row has no start, but others on node " + Lines.quote(row.node())
                                + " have, so its turn is unclear; give all of them a start, or none");
            }
        }
    }

    private void states(List<Fields> nodes) {
        Set<String> listed = new HashSet<>();
        for (Fields node : nodes) {
            String id = node.get("id").string();
            if (!listed.add(id)) {
                throw Lines.refuse(node.line(), "node " + Lines.quote(id) + " is listed twice");
            }
            int state = node.find("state").map(Value::integer).orElse(0);
            if (state < 0) {
                throw node.get("state").mustBe("0 or more");
            }
            placement.state(id, state);
        }
    }
}
