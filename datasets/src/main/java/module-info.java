import org.jspecify.annotations.NullMarked;

/** Reads, writes and generates Slackline's problems. */
@NullMarked
@SuppressWarnings("module") // Those that it exports to are built after this module.
module dev.slackline.datasets {
    requires transitive dev.slackline;
    requires com.fasterxml.jackson.core;
    requires de.siegmar.fastcsv;
    requires org.yaml.snakeyaml;
    requires static org.jspecify;

    exports dev.slackline.datasets;
    exports dev.slackline.datasets.generator to
            dev.slackline.testkit;
    exports dev.slackline.datasets.json to
            dev.slackline.flink;
    exports dev.slackline.datasets.text to
            dev.slackline.flink,
            dev.slackline.simulator;
}
