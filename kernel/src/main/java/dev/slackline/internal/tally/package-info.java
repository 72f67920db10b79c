/** The tallies: running measures of a placement that do not add up by node. */
package dev.slackline.internal.tally;
