/** Decoding, typed values with their lines, and the other parts that all readers share. Internal. */
@NullMarked
package dev.slackline.datasets.text;

import org.jspecify.annotations.NullMarked;
