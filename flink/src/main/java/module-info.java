import org.jspecify.annotations.NullMarked;

/** Measures and rescales Apache Flink's jobs over its REST interface. */
@NullMarked
module dev.slackline.flink {
    requires transitive dev.slackline;
    requires dev.slackline.datasets;
    requires java.net.http;
    requires static org.jspecify;

    exports dev.slackline.flink;
}
