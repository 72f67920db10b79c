/** Deadlines, work accounting, random numbers and small array structures. Nothing here knows the model. */
package dev.slackline.internal.util;
