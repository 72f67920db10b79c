/**
 * A problem and a placement, in the caller's own names.
 *
 * <p>Everything here is immutable and thread-safe, except the builders, which belong to one thread. Builders refuse what
 * the model cannot mean with an {@link dev.slackline.model.InvalidInputException}. Units are seconds, bytes, tuples per
 * second and watts. Work has any unit, and speed is that unit per second.
 */
package dev.slackline.model;
