/** Pa-Stream's bee colony as printed, kept as the reference for ours. */
package dev.slackline.search.printed;
