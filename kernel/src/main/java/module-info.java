import org.jspecify.annotations.NullMarked;

/** Places stream-processing graphs on nodes. Start at {@code dev.slackline.Slackline}. */
@NullMarked
@SuppressWarnings("module") // The modules that it names are built after this one.
module dev.slackline {
    requires it.unimi.dsi.fastutil;
    requires static org.jspecify;

    exports dev.slackline;
    exports dev.slackline.model;
    exports dev.slackline.online;
    exports dev.slackline.spi;
    exports dev.slackline.internal.measure to
            dev.slackline.datasets,
            dev.slackline.testkit;
}
