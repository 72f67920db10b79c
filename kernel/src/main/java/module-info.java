import org.jspecify.annotations.NullMarked;

/** Places stream-processing graphs on nodes. Start at {@code dev.slackline.Slackline}. */
@NullMarked
module dev.slackline {
    requires it.unimi.dsi.fastutil;
    requires static org.jspecify;

    exports dev.slackline;
    exports dev.slackline.model;
    exports dev.slackline.online;
    exports dev.slackline.spi;
}
