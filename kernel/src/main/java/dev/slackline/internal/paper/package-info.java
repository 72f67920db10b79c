/** The two papers' algorithms as printed: Re-Stream's steps and Pa-Stream's bee colony. */
package dev.slackline.internal.paper;
