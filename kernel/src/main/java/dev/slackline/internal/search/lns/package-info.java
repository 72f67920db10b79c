/**
 * Large neighbourhood search by job, lane and node, for placing and re-placing. A <em>job</em> is an application, and a
 * <em>lane</em> is the instances that its heavy {@code forward} streams join. Limits are soft while a move is under way: an
 * overflow has a weighted penalty, and the weights rise where it persists.
 */
package dev.slackline.internal.search.lns;
