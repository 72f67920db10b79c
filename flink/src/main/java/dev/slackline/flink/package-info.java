/** Measures and rescales Apache Flink's jobs. Start at {@link dev.slackline.flink.Flink}. */
@NullMarked
package dev.slackline.flink;

import org.jspecify.annotations.NullMarked;
