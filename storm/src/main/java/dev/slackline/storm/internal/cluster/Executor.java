package dev.slackline.storm.internal.cluster;

import dev.slackline.model.Instance;
import org.apache.storm.scheduler.ExecutorDetails;

/** One thread of a topology, under Storm's name for it and the kernel's. There is one object for each. */
public final class Executor {
    public final Component component;
    public final ExecutorDetails details;
    public final Instance instance;

    Executor(Component component, ExecutorDetails details, Instance instance) {
        this.component = component;
        this.details = details;
        this.instance = instance;
    }

    /** Its position among its component's executors, in the order of their tasks. */
    public int index() {
        return instance.index();
    }

    /** Its position among all the topology's executors. */
    public int number() {
        return component.first() + index();
    }

    /** Groupings divide tuples among tasks, of which an executor can have several. */
    public int tasks() {
        return details.getEndTask() - details.getStartTask() + 1;
    }
}
