/**
 * One placement's mutable state. {@link dev.slackline.eval.Loads} holds what adds up per node, and takes partial
 * placements; a {@link dev.slackline.eval.Timeline} holds the paths; an {@link dev.slackline.eval.Evaluation} joins the two.
 * Each belongs to one thread, and none allocates per move.
 */
package dev.slackline.eval;
