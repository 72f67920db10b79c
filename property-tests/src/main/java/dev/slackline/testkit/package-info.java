/**
 * {@link dev.slackline.testkit.Problems} generates problems, and {@link dev.slackline.testkit.Invariants} checks what a
 * heuristic makes of them against a naive reference that shares no code with the kernel.
 */
package dev.slackline.testkit;
