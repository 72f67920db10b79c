package dev.slackline.datasets.generator;

import dev.slackline.model.Placement;
import dev.slackline.model.Problem;

/** A problem, and the placement that shows it to be feasible or, if planted, reaches its optimum. */
public record Generated(Problem problem, Placement placement) {}
