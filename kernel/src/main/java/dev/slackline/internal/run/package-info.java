/** One call of an algorithm: its settings, its threads, its best answer and what is proved about it. */
package dev.slackline.internal.run;
