/** The runs of {@code compare}: which problems, against which known latencies, and how they rank. */
@NullMarked
package dev.slackline.cli.compare;

import org.jspecify.annotations.NullMarked;
