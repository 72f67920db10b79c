import org.jspecify.annotations.NullMarked;

/** Reads, writes and generates Slackline's problems. */
@NullMarked
module dev.slackline.datasets {
    requires transitive dev.slackline;
    requires com.fasterxml.jackson.core;
    requires org.yaml.snakeyaml;
    requires static org.jspecify;

    exports dev.slackline.datasets;
}
