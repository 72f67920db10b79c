/** The tuples that a topology sends, where Storm routes them, and the CPU that they take. Not API. */
@NullMarked
package dev.slackline.storm.internal.flow;

import org.jspecify.annotations.NullMarked;
