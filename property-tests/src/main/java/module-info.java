import org.jspecify.annotations.NullMarked;

/** Tests placement heuristics with jqwik. Start at {@code dev.slackline.testkit.Invariants}. */
@NullMarked
module dev.slackline.testkit {
    requires transitive dev.slackline;
    requires transitive net.jqwik.api;
    requires dev.slackline.datasets;
    requires static org.jspecify;

    exports dev.slackline.testkit;
}
