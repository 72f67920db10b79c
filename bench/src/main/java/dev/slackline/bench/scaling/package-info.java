/** Rules that rescale one operator, compared in a fluid model on traces of rates. */
@NullMarked
package dev.slackline.bench.scaling;

import org.jspecify.annotations.NullMarked;
