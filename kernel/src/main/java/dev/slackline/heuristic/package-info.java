/** Algorithms that build or mend a placement by fixed rules, without a search. */
package dev.slackline.heuristic;
