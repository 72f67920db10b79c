/**
 * The simulated system: threads, cores, queues and wires. It reads the problem's model and nothing else of the kernel,
 * so that its figures are an independent check of the evaluator's. Nothing here is thread-safe.
 */
@NullMarked
package dev.slackline.simulator.engine;

import org.jspecify.annotations.NullMarked;
