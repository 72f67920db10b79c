package dev.slackline.bench.reassignment;

import dev.slackline.Options;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Slackline beside Timefold on each instance in a folder. The {@link Scorer} judges both. */
public final class ReassignmentRace {
    private static final int THREADS = 2;

    /** Slackline cools over its whole limit, so each of these shares of the peer's time is a call of its own. */
    private static final List<Integer> DIVISORS = List.of(80, 40, 20, 10, 5);

    private static final int SEEDS = 3;

    private ReassignmentRace() {}

    /** The last column is the shortest whole call whose median over seeds is as good as Timefold's result. */
    public static String markdown(Path folder, Duration limit) throws IOException {
        StringBuilder table = new StringBuilder("""
                | Instance | At the start | Slackline | Timefold | Seconds to match it |
                |---|--:|--:|--:|--:|
                """);
        for (String name : namesIn(folder)) {
            Challenge challenge = Challenge.read(folder, name);
            long start = Scorer.cost(challenge, challenge.original)
                    .orElseThrow(() -> new InvalidInputException(name, "its original assignment breaks a constraint"));
            WithTimefold.solve(challenge, limit.dividedBy(5), THREADS, 0);
            long theirs = cost(challenge, WithTimefold.solve(challenge, limit, THREADS, 1));
            ours(challenge, limit.dividedBy(5), 0);
            long ours = ours(challenge, limit, 1);
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %,d | %,d | %,d | %s |%n",
                    name,
                    start,
                    ours,
                    theirs,
                    timeToMatch(challenge, limit, theirs)));
        }
        return table.toString();
    }

    private static String timeToMatch(Challenge challenge, Duration limit, long cost) {
        for (int divisor : DIVISORS) {
            long began = System.nanoTime();
            long[] costs = LongStream.rangeClosed(1, SEEDS)
                    .map(seed -> ours(challenge, limit.dividedBy(divisor), seed))
                    .sorted()
                    .toArray();
            if (costs[SEEDS / 2] <= cost) {
                return String.format(Locale.ROOT, "%.2f", (double) (System.nanoTime() - began) / 1e9 / SEEDS);
            }
        }
        return "more than " + (double) limit.toMillis() / 1e3 / DIVISORS.get(DIVISORS.size() - 1);
    }

    private static long ours(Challenge challenge, Duration limit, long seed) {
        Options options = Options.within(limit).withThreads(THREADS).withSeed(seed);
        return cost(challenge, AsRules.machines(challenge, AsRules.solve(challenge, options)));
    }

    private static long cost(Challenge challenge, int[] machineOf) {
        return Scorer.cost(challenge, machineOf)
                .orElseThrow(() -> new IllegalStateException("a solver broke a constraint"));
    }

    private static List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            List<String> names = files.map(file -> String.valueOf(file.getFileName()))
                    .filter(file -> file.matches("model_.+\\.txt"))
                    .map(file -> file.substring("model_".length(), file.length() - ".txt".length()))
                    .sorted()
                    .toList();
            if (names.isEmpty()) {
                throw new InvalidInputException(folder.toString(), "this is no folder with files model_NAME.txt");
            }
            return names;
        }
    }
}
