/** The problem as the fleet search reads it: lanes and vertices as units, with dense rows by unit and by node. Immutable. */
package dev.slackline.internal.search.problem;
