/** Reads running topologies' counters from Nimbus, and turns them into rates. Not API. */
@NullMarked
package dev.slackline.storm.internal.monitor;

import org.jspecify.annotations.NullMarked;
