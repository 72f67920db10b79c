/** Re-placing: from a running placement to a better one, in few moves and within a budget. */
package dev.slackline.internal.search.replan;
