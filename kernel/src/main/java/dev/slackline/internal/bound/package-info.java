/** Lower bounds: what holds for every feasible placement, found without a search. */
package dev.slackline.internal.bound;
