/** The parallel bee colony, and the forager that serves every objective and timing. */
package dev.slackline.internal.search.colony;
