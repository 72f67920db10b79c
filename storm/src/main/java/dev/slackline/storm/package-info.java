/**
 * Slackline as an Apache Storm scheduler: {@link dev.slackline.storm.SlacklineScheduler} for {@code storm.scheduler},
 * and {@link dev.slackline.storm.SlacklineStrategy} for clusters that keep the Resource Aware Scheduler.
 *
 * <p>Those two classes are the API. Below {@code internal}, {@code cluster} reads Storm's objects into an {@code
 * ExecutorGraph} and one {@code ResourceOffer} for each supervisor, {@code monitor} measures rates, and {@code plan}
 * has the kernel choose supervisors and then fills workers. Only a complete assignment is written back.
 */
@NullMarked
package dev.slackline.storm;

import org.jspecify.annotations.NullMarked;
