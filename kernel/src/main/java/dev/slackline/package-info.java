/**
 * The front door: {@link dev.slackline.Slackline} places, re-places and evaluates the problems of
 * {@link dev.slackline.model}. Units are seconds, bytes, tuples per second, watts and joules.
 */
package dev.slackline;
