/** The problem as the large neighbourhood search reads it: lanes and vertices as units, and dense rows. Immutable. */
package dev.slackline.internal.search.problem;
