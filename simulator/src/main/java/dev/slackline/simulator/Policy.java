package dev.slackline.simulator;

import dev.slackline.model.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The controllers that a scenario can name. */
enum Policy {
    NONE,
    ROUND_ROBIN,
    RE_STREAM,
    PA_STREAM,
    SLACKLINE;

    static Policy named(String name) {
        for (Policy policy : values()) {
            if (policy.toString().equalsIgnoreCase(name.strip())) {
                return policy;
            }
        }
        throw new InvalidInputException(
                "controller", "there is none called \"" + name + "\"; choose from " + String.join(", ", names()));
    }

    static List<String> names() {
        return Arrays.stream(values()).map(Policy::toString).toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
