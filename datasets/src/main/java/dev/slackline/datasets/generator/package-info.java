/** The seeded problem families behind {@link dev.slackline.datasets.Generator}. Not exported. */
@NullMarked
package dev.slackline.datasets.generator;

import org.jspecify.annotations.NullMarked;
