package dev.slackline.internal.search.size;

import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.model.Placement;

/** What runs before sizing, and the limits of its re-placement. */
public record Running(Placement placement, MigrationBudget budget, double minGain, double headroom) {}
