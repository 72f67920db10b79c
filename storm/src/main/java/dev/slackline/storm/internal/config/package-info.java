/** The {@code slackline.*} settings, their limits, and the wording of figures in a status. Not API. */
@NullMarked
package dev.slackline.storm.internal.config;

import org.jspecify.annotations.NullMarked;
