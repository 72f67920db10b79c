/** Quality against time: beside general solvers, and beside the best known values. */
@NullMarked
package dev.slackline.bench.race;

import org.jspecify.annotations.NullMarked;
