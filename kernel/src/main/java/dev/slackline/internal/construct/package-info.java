/** Constructive heuristics: each builds a placement in one pass, without a search. */
package dev.slackline.internal.construct;
