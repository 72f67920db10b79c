/** Path lengths of a whole placement: EST, LST and slack, kept up to date incrementally. Each object belongs to one thread. */
package dev.slackline.internal.timing;
