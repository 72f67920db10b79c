/** Searches for the worker of each executor. Not API. */
@NullMarked
package dev.slackline.storm.internal.plan;

import org.jspecify.annotations.NullMarked;
