package dev.slackline.simulator.engine;

/** The running totals of the whole system at one time. Two snapshots give the figures of the span between them. */
public record Snapshot(double time, long offered, FlowTotals flow, NodeUsage usage, long moves) {}
