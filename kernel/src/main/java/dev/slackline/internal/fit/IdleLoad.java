package dev.slackline.internal.fit;

import dev.slackline.model.Node;
import dev.slackline.model.Problem;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The cores that operators without tuples use on each node. They become a part of its {@code backgroundLoad}, and its
 * description says how large a part, so that the next measurement replaces that and keeps what the user declared.
 */
final class IdleLoad {
    private static final String REMARK = "(%s of its backgroundLoad is measured)";
    private static final Pattern REMARKED =
            Pattern.compile(" ?\\((\\d+(?:\\.\\d+)?) of its backgroundLoad is measured\\)");

    private final Map<String, Double> cores = new HashMap<>();

    void add(String node, double used) {
        cores.merge(node, used, Double::sum);
    }

    /** Unless the counters are {@code complete}, an earlier measurement may have seen more, and none is lowered. */
    Problem appliedTo(Problem problem, boolean complete) {
        Map<String, Consumer<Node.Builder>> changes = new LinkedHashMap<>();
        for (Node node : problem.cluster().members()) {
            Matcher remark = REMARKED.matcher(node.description());
            double before = remark.find() ? Double.parseDouble(remark.group(1)) : 0;
            double now = Math.max(cores.getOrDefault(node.id(), 0.0), complete ? 0 : before);
            if (now != before) {
                String amount = BigDecimal.valueOf(now).toPlainString();
                String description = remark.replaceAll("") + (now > 0 ? " " + REMARK.formatted(amount) : "");
                double load = Math.max(0, node.backgroundLoad() - before) + now;
                changes.put(node.id(), fields -> fields.backgroundLoad(load).description(description.strip()));
            }
        }
        return problem.withNodes(changes);
    }
}
