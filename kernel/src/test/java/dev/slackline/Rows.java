package dev.slackline;

import dev.slackline.model.Instance;
import dev.slackline.model.Placement;

/** Writes small placements briefly. */
public final class Rows {
    private Rows() {}

    /** Takes an operator, of application {@code app} unless written {@code application/operator}, then its node, and so on. */
    public static Placement of(String... operatorsAndNodes) {
        Placement.Builder placement = Placement.builder();
        for (int k = 0; k < operatorsAndNodes.length; k += 2) {
            String name = operatorsAndNodes[k];
            int slash = name.indexOf('/');
            placement.assign(
                    Instance.of(slash < 0 ? "app" : name.substring(0, slash), name.substring(slash + 1), 0),
                    operatorsAndNodes[k + 1]);
        }
        return placement.build();
    }
}
