/** The same problems in other libraries. They take their costs from the compiled graph, and do the rest themselves. */
@NullMarked
package dev.slackline.bench.peer;

import org.jspecify.annotations.NullMarked;
