package dev.slackline.storm;

import dev.slackline.model.Grouping;

/** One component's reading of one stream of another. */
record Subscription(String from, String stream, String to, Grouping grouping) {}
