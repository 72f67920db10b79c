import org.jspecify.annotations.NullMarked;

/** Sends tuples through a placement, one event at a time. Start at {@link dev.slackline.simulator.Simulator}. */
@NullMarked
module dev.slackline.simulator {
    requires transitive dev.slackline;
    requires dev.slackline.datasets;
    requires static org.jspecify;

    exports dev.slackline.simulator;
}
