/** Maps a topology to the kernel's problem, and the kernel's placement to workers. Not API. */
@NullMarked
package dev.slackline.storm.internal.plan;

import org.jspecify.annotations.NullMarked;
