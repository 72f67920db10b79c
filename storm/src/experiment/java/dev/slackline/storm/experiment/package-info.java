/** The comparison on a cluster of real processes that {@code storm/real-cluster} runs. Not in the plug-in's jar. */
@NullMarked
package dev.slackline.storm.experiment;

import org.jspecify.annotations.NullMarked;
