/** The outer searches over parallelism, sets of nodes and load, each step of which places a derived problem. */
package dev.slackline.internal.search.size;
