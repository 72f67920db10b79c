/**
 * Slackline as an Apache Storm scheduler: {@link dev.slackline.storm.SlacklineScheduler} for {@code storm.scheduler},
 * and {@link dev.slackline.storm.SlacklineStrategy} for clusters that keep the Resource Aware Scheduler.
 *
 * <p>A topology makes one trip. Storm's objects are read into an {@code ExecutorGraph} and one {@code Offer} for each
 * supervisor; those become a kernel problem; the kernel chooses supervisors; {@code WorkerPacker} fills workers; and
 * only a whole assignment is written back.
 */
@NullMarked
package dev.slackline.storm;

import org.jspecify.annotations.NullMarked;
