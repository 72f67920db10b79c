/** Reads Storm's topologies, supervisors and assignments, and writes assignments back. Not API. */
@NullMarked
package dev.slackline.storm.internal.cluster;

import org.jspecify.annotations.NullMarked;
