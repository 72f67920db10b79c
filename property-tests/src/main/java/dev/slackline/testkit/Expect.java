package dev.slackline.testkit;

import dev.slackline.datasets.ProblemFiles;
import dev.slackline.model.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/** Assertions that need no test framework. */
final class Expect {
    /** Wider than the model's tie, because two ways to compute a figure round differently. */
    static final double ROUND_OFF = 1e-8;

    private Expect() {}

    /** Runs checks, and adds the problem to their failure as a file that the command reads. */
    static void about(Problem problem, Runnable checks) {
        of(problem, () -> {
            checks.run();
            return problem;
        });
    }

    /** As {@link #about}, for checks that return something. */
    static <T> T of(Problem problem, Supplier<T> checks) {
        try {
            return checks.get();
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(failure + "\nThe problem:\n" + json(problem), failure);
        }
    }

    static void that(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise.get());
        }
    }

    static void same(String what, Object expected, Object actual) {
        that(expected.equals(actual), () -> what + " is " + actual + " and should be " + expected);
    }

    static void close(String what, double expected, double actual) {
        close(what, expected, actual, expected);
    }

    /** For a difference, whose error is relative to the {@code scale} of its terms. */
    static void close(String what, double expected, double actual, double scale) {
        that(isClose(expected, actual, scale), () -> what + " is " + actual + " and should be " + expected);
    }

    static void close(String what, OptionalDouble expected, OptionalDouble actual) {
        same("the presence of " + what, expected.isPresent(), actual.isPresent());
        close(what, expected.orElse(0), actual.orElse(0));
    }

    static boolean isClose(double expected, double actual, double scale) {
        return Math.abs(expected - actual) <= ROUND_OFF * scale;
    }

    static String json(Problem problem) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            ProblemFiles.write(problem.toBuilder().rules(List.of()).build(), file);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return file.toString(StandardCharsets.UTF_8);
    }
}
