package dev.slackline.flink;

import dev.slackline.datasets.text.Lines;
import java.util.HashSet;
import java.util.Set;

/** Makes distinct short ids of Flink's names, which may repeat and may hold a whole query. */
final class Names {
    private static final int LONGEST = 40;

    private final Set<String> taken = new HashSet<>();

    String next(String name) {
        String plain = name.isBlank() ? "unnamed" : Lines.printable(name.strip().replaceAll("\\s+", " "));
        boolean fits = plain.codePointCount(0, plain.length()) <= LONGEST;
        String stem = fits ? plain : plain.substring(0, plain.offsetByCodePoints(0, LONGEST)) + "...";
        String id = stem;
        for (int copy = 2; !taken.add(id); copy++) {
            id = stem + " (" + copy + ")";
        }
        return id;
    }
}
