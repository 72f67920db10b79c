package dev.slackline.storm.internal.cluster;

import dev.slackline.model.Grouping;

/** One component's reading of one stream of another. */
public record Subscription(String from, String stream, String to, Grouping grouping) {}
