/**
 * A seeded discrete-event simulation of tuples flowing through a placement. {@link dev.slackline.simulator.Simulator}
 * runs a {@link dev.slackline.simulator.Scenario} and returns a {@link dev.slackline.simulator.Simulation}.
 *
 * <p>Units are seconds, tuples a second, watts and joules. Everything but the builders is immutable and thread-safe.
 */
@NullMarked
package dev.slackline.simulator;

import org.jspecify.annotations.NullMarked;
