/** The first placement, job by job. */
package dev.slackline.internal.search.fleet.start;
