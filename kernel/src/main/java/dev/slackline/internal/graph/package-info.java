/**
 * A problem compiled to arrays. Nothing here changes once built, so all threads share one {@link dev.slackline.internal.graph.Graph}.
 * The arrays are public fields because hot loops read them directly; the package is not exported.
 */
package dev.slackline.internal.graph;
