package dev.slackline.longrun;

import java.util.concurrent.ThreadLocalRandom;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Scales the tries of each property, and gives it a fresh seed. The profiles {@code long} and {@code mutation} add it. */
public final class LongRun implements AroundPropertyHook {
    private static final int JQWIK_DEFAULT_TRIES = 1000;

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
        if (context.targetMethod().getParameterCount() > 0) {
            PropertyAttributes attributes = context.attributes();
            double times = Double.parseDouble(System.getProperty("times", "100"));
            attributes.setTries((int) Math.ceil(attributes.tries().orElse(JQWIK_DEFAULT_TRIES) * times));
            attributes.setSeed(Long.toString(
                    Long.getLong("seed", ThreadLocalRandom.current().nextLong())));
        }
        return property.execute();
    }
}
