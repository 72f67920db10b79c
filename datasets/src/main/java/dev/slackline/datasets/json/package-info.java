/** Streaming JSON input and output, on Jackson. Internal. */
@NullMarked
package dev.slackline.datasets.json;

import org.jspecify.annotations.NullMarked;
