/**
 * Slackline as an Apache Storm scheduler: {@link dev.slackline.storm.SlacklineScheduler} for {@code storm.scheduler},
 * and {@link dev.slackline.storm.SlacklineStrategy} for clusters that keep the Resource Aware Scheduler.
 *
 * <p>Those two classes are the API. Below {@code internal}, {@code cluster} reads Storm's objects into an {@code
 * ExecutorGraph} and one {@code ResourceOffer} for each supervisor, {@code monitor} measures rates, {@code flow} follows
 * tuples as Storm routes them, and {@code plan} searches over workers. Only a complete assignment is written back.
 */
@NullMarked
package dev.slackline.storm;

import org.jspecify.annotations.NullMarked;
