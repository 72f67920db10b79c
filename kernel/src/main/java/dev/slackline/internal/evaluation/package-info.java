/**
 * A whole placement under change: its score, and the exact price of a move. Start at {@code Evaluation}, which belongs to one
 * thread and does not allocate per move.
 */
package dev.slackline.internal.evaluation;
