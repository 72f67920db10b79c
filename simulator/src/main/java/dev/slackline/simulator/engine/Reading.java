package dev.slackline.simulator.engine;

/** The running totals of the whole system at one time. Two readings give the figures of the span between them. */
public record Reading(double time, long offered, Flow flow, Usage usage, long moves) {}
