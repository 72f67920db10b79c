package dev.slackline.cli;

import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;

/** A problem's ids as it spells them. Some systems save an accent as a character of its own, and the id then looks the same. */
final class Spellings {
    private final Map<String, String> byVariant = new HashMap<>();

    private Spellings(Problem problem) {
        for (Application application : problem.applications()) {
            add(application.id());
            application.operators().forEach(operator -> add(operator.id()));
        }
        problem.cluster().nodes().forEach(node -> add(node.id()));
    }

    /** The placement with its ids spelt as in the problem. */
    static Placement respell(Placement placement, Problem problem) {
        Spellings ids = new Spellings(problem);
        if (ids.byVariant.isEmpty()) {
            return placement;
        }
        Placement.Builder respelt = Placement.builder();
        placement
                .assignments()
                .forEach((each, node) -> respelt.assign(
                        Instance.of(ids.of(each.application()), ids.of(each.operator()), each.index()), ids.of(node)));
        placement.states().forEach((node, state) -> respelt.state(ids.of(node), state));
        return respelt.waiting(placement.waiting().stream().map(ids::of).toList())
                .build();
    }

    private void add(String id) {
        String composed = Normalizer.normalize(id, Normalizer.Form.NFC);
        String decomposed = Normalizer.normalize(id, Normalizer.Form.NFD);
        if (!composed.equals(decomposed)) {
            byVariant.putIfAbsent(composed, id);
            byVariant.putIfAbsent(decomposed, id);
            byVariant.put(id, id);
        }
    }

    private String of(String id) {
        return byVariant.getOrDefault(id, id);
    }
}
