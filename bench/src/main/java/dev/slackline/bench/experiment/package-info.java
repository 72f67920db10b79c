/** Experiments that print a table for the docs and are not timed. */
@NullMarked
package dev.slackline.bench.experiment;

import org.jspecify.annotations.NullMarked;
