/** The time and the memory of every command and every entry point, on fleets of three sizes. */
@NullMarked
package dev.slackline.bench.calls;

import org.jspecify.annotations.NullMarked;
