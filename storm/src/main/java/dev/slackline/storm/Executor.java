package dev.slackline.storm;

import dev.slackline.model.Instance;
import org.apache.storm.scheduler.ExecutorDetails;

/** One thread of a topology, under Storm's name for it and the kernel's. There is one object for each. */
final class Executor {
    final Component component;
    final ExecutorDetails details;
    final Instance instance;

    Executor(Component component, ExecutorDetails details, Instance instance) {
        this.component = component;
        this.details = details;
        this.instance = instance;
    }

    /** Its position among its component's executors, in the order of their tasks. */
    int index() {
        return instance.index();
    }
}
