package dev.slackline.datasets.format;

import dev.slackline.Alternative;
import dev.slackline.Explanation;
import dev.slackline.Obstacle;
import dev.slackline.datasets.json.JsonOutput;
import dev.slackline.model.Instance;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the other nodes of some instances, in a size that is linear in the instances plus the nodes. */
final class AlternativesWriter {
    /** Past so many pairs of an instance and a node, what is alike is written once. The groups then share this many entries. */
    private static final int MOST_ENTRIES = 10_000;

    /** What each group keeps however many there are: so many allowed alternatives, and so many forbidden ones. */
    private static final int LEAST_OF_A_KIND = 3;

    private final Explanation explanation;

    private AlternativesWriter(Explanation explanation) {
        this.explanation = explanation;
    }

    static void write(JsonOutput out, Explanation explanation, List<Instance> instances) throws IOException {
        AlternativesWriter writer = new AlternativesWriter(explanation);
        long nodes = explanation.alikeNodes().stream().mapToInt(List::size).sum();
        if (instances.size() == 1 || instances.size() * nodes <= MOST_ENTRIES) {
            out.objects("instances", instances, writer::inFull);
        } else {
            writer.grouped(out, instances);
        }
    }

    private void inFull(JsonOutput out, Instance instance) throws IOException {
        row(out, instance);
        out.objects("alternatives", explanation.alternatives(instance), this::alternative);
    }

    private void grouped(JsonOutput out, List<Instance> instances) throws IOException {
        List<List<Instance>> groups = explanation.alike(instances);
        Map<Instance, Instance> firstOfGroup = new HashMap<>();
        groups.forEach(group -> group.forEach(instance -> firstOfGroup.put(instance, group.get(0))));
        int mostOfAKind = Math.max(LEAST_OF_A_KIND, MOST_ENTRIES / (2 * groups.size()));
        out.field(
                "alikeNodes",
                explanation.alikeNodes().stream()
                        .filter(group -> group.size() > 1)
                        .toList());
        out.objects("instances", instances, (inner, instance) -> {
            row(inner, instance);
            Instance first = firstOfGroup.getOrDefault(instance, instance);
            if (first.equals(instance)) {
                best(inner, explanation.distinctAlternatives(instance), mostOfAKind);
            } else {
                inner.field("like", first.index());
            }
        });
    }

    private void best(JsonOutput out, List<Alternative> all, int mostOfAKind) throws IOException {
        int allowed = (int)
                all.stream().filter(other -> other.forbiddenBy().isEmpty()).count();
        List<Alternative> shown = Stream.of(all.subList(0, allowed), all.subList(allowed, all.size()))
                .flatMap(kind -> kind.stream().limit(mostOfAKind))
                .toList();
        out.objects("alternatives", shown, this::alternative);
        out.unless("omitted", nodesOf(all) - nodesOf(shown), 0);
    }

    private static int nodesOf(List<Alternative> alternatives) {
        return alternatives.stream().mapToInt(Alternative::count).sum();
    }

    private void row(JsonOutput out, Instance instance) throws IOException {
        ResultWriter.instance(out, instance);
        out.field("node", explanation.result().placement().assignments().getOrDefault(instance, ""));
    }

    private void alternative(JsonOutput out, Alternative alternative) throws IOException {
        out.field("node", alternative.node());
        out.unless("count", alternative.count(), 1);
        out.field("figures", AnswerWriter.figures(explanation, alternative.figures()::value));
        out.field("forbiddenBy", alternative.forbiddenBy());
        out.objects("obstacles", alternative.obstacles(), AlternativesWriter::obstacle);
    }

    private static void obstacle(JsonOutput out, Obstacle obstacle) throws IOException {
        out.field("rule", obstacle.rule());
        out.ifAny("resource", obstacle.resource());
        out.field("needed", obstacle.needed());
        out.field("available", obstacle.available());
        out.unless("background", obstacle.background(), 0.0);
        out.objectsIfAny("holders", obstacle.holders(), (inner, holder) -> {
            inner.field("application", holder.application());
            inner.field("operator", holder.operator());
            inner.field("amount", holder.amount());
        });
        out.field("message", obstacle.message());
    }
}
