/** Each public heuristic in this package is measured beside the kernel's algorithms, under its class name. */
@NullMarked
package dev.slackline.bench.heuristics;

import org.jspecify.annotations.NullMarked;
