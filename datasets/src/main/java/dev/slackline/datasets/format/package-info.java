/** A reader or a writer for each file format. Internal. */
@NullMarked
package dev.slackline.datasets.format;

import org.jspecify.annotations.NullMarked;
