/**
 * The colony's forager for traffic: multilevel graph partitioning under the nodes' capacities. It contracts heavy edges,
 * places the small graph, and refines the placement at each level on the way back.
 */
package dev.slackline.internal.search.multilevel;
