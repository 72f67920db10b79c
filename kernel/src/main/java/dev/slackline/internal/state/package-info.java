/** What adds up per node, link or group in a placement that may be partial, and the score of a whole one. */
package dev.slackline.internal.state;
