package dev.slackline.longrun;

import java.util.concurrent.ThreadLocalRandom;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Gives each property more tries and a fresh seed. The profile {@code long} adds it to the tests of every module. */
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
            attributes.setTries(attributes.tries().orElse(JQWIK_DEFAULT_TRIES) * Integer.getInteger("times", 100));
            attributes.setSeed(Long.toString(Long.getLong("seed", ThreadLocalRandom.current().nextLong())));
        }
        return property.execute();
    }
}
