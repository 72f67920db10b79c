/** The searches: the bee colony, its foragers for each timing, the exact search and re-placing. */
package dev.slackline.internal.search;
