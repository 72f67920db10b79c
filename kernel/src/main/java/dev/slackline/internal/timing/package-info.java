/**
 * Path lengths of a whole placement, kept up to date incrementally, and the exact price of a move. Each object belongs
 * to one thread, and none allocates per move.
 */
package dev.slackline.internal.timing;
