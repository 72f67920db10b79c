/** The {@code slackline} command: one class for each subcommand, and one for each group of flags that they share. */
@NullMarked
package dev.slackline.cli;

import org.jspecify.annotations.NullMarked;
