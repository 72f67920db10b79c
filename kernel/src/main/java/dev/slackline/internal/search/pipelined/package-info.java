/**
 * The colony's forager for pipelined timing. The longest path is a flat objective, so it anneals a surrogate that every
 * move changes: a weighted sum of times and transfers, with weights that follow the paths as they become critical.
 */
package dev.slackline.internal.search.pipelined;
