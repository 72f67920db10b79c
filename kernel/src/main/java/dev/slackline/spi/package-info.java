/**
 * Rules and figures of one's own. A {@link dev.slackline.spi.UserRule} names a {@link dev.slackline.spi.Measure}, which is
 * one of the {@link dev.slackline.spi.Measures} or any function of a placement, and a problem's builder takes it.
 */
package dev.slackline.spi;
