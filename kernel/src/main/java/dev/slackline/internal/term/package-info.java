/** The rules and figures: their bounds, and the messages of their violations. */
package dev.slackline.internal.term;
