/** Chooses the applications that run, as a search over sets of them that calls the re-placement of each. */
package dev.slackline.internal.search.admission;
