package dev.slackline.internal.term;

import dev.slackline.internal.graph.Dimensions;

/**
 * The home of one rule or figure. {@link #compile} adds its rows to the {@link Dimensions}, which is all that the hot
 * loops see of it, and declares whatever else it reads of nodes and operators, for the {@link Symmetry}. Stateless.
 */
public sealed interface Term extends Dimensions.Contributor permits RuleTerm, FigureTerm {}
