/** Figures and tables for people at a terminal. */
@NullMarked
package dev.slackline.cli.text;

import org.jspecify.annotations.NullMarked;
