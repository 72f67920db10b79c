/**
 * Problems and results as files, and seeded generators of problems. Start at {@link
 * dev.slackline.datasets.ProblemFiles}.
 *
 * <p>Whatever cannot be read, a missing file included, is refused with an {@link
 * dev.slackline.model.InvalidInputException} that names the file, the line and the cause. Text is read as UTF-8 or
 * UTF-16 and written as UTF-8. A stream that the caller passes is never closed. Everything here is thread-safe, except the
 * builders.
 */
package dev.slackline.datasets;
