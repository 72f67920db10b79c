/** The changes to a placement: greedy insertion, ruin and recreate, exchanges, the choice of nodes, and repair. */
package dev.slackline.internal.search.move;
