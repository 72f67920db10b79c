/** The searches: the bee colony, the methods that it runs, the exact search, re-placing and sizing. */
package dev.slackline.internal.search;
