package dev.slackline.model;

import java.util.Collection;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Words for a name that stands for nothing: the known name that was probably meant, or else the choices. */
final class Hints {
    private static final int MOST_LISTED = 20;

    /** Cells of edit-distance tables to fill at most, so that a refusal stays quick among a million names. */
    private static final long EFFORT = 20_000_000;

    private Hints() {}

    static String unknown(String kind, String name, Collection<String> known) {
        String fault = "there is no " + kind + " " + Checks.quote(name);
        String nearest = nearest(name, known);
        if (nearest != null) {
            return fault + "; did you mean " + Checks.quote(nearest) + "?";
        }
        if (known.isEmpty() || known.size() > MOST_LISTED) {
            return fault;
        }
        StringJoiner choices = new StringJoiner(", ", fault + "; the choices are ", "");
        known.forEach(choice -> choices.add(Checks.quote(choice)));
        return choices.toString();
    }

    private static @Nullable String nearest(String name, Collection<String> known) {
        String wanted = name.toLowerCase(Locale.ROOT);
        String nearest = null;
        int least = Math.max(1, wanted.length() / 3) + 1;
        long effort = 0;
        for (String candidate : known) {
            if (Math.abs(candidate.length() - wanted.length()) >= least) {
                continue;
            }
            effort += (long) candidate.length() * wanted.length();
            if (effort > EFFORT) {
                break;
            }
            int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
            if (distance < least && distance < wanted.length()) {
                least = distance;
                nearest = candidate;
            }
        }
        return nearest;
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours that turn one text into the other. */
    private static int distance(String a, String b) {
        int[][] rows = new int[3][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            int[] row = rows[i % 3];
            int[] above = rows[(i + 2) % 3];
            int[] twoAbove = rows[(i + 1) % 3];
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    row[j] = i + j;
                    continue;
                }
                int replace = above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(above[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoAbove[j - 2] + 1);
                }
            }
        }
        return rows[a.length() % 3][b.length()];
    }
}
