/** Runs the benchmarks behind the main ratios, and sets them in a table. */
@NullMarked
package dev.slackline.bench.headline;

import org.jspecify.annotations.NullMarked;
