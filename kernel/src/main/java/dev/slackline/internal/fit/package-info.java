/** Fits a problem's rates, costs and skew to the counters of a running system. */
package dev.slackline.internal.fit;
