/**
 * Branch and bound. A <em>slot</em> is a node that the search considers, and a <em>cell</em> is a vertex on a slot. The
 * search keeps the slots still open to each vertex, prunes those that cannot lead to a better placement, and branches
 * on the rest. In exclusive timing it then orders the vertices that overlap on a node.
 */
package dev.slackline.internal.search.exact;
