/** The machine reassignment problem of the ROADEF/EURO challenge 2012, as a test of users' rules. */
@NullMarked
package dev.slackline.bench.reassignment;

import org.jspecify.annotations.NullMarked;
