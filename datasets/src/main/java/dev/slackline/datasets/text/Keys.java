package dev.slackline.datasets.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The keys that one kind of object may have, in any letter case. At most 64. */
public final class Keys {
    public static final int UNKNOWN = -1;

    private final String kind;
    private final boolean open;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private long nullable;

    private Keys(String kind, boolean open, String spelling) {
        this.kind = kind;
        this.open = open;
        for (String word : spelling.split(" ", -1)) {
            String name = word.replace("?", "");
            if (word.endsWith("?")) {
                nullable |= 1L << names.size();
            }
            positions.put(name, names.size());
            positions.put(name.toLowerCase(Locale.ROOT), names.size());
            names.add(name);
        }
    }

    /** These keys and no others. They are separated by spaces; after one, {@code ?} lets null stand for its absence. One that ends in {@code :*} stands for all with that prefix, which are skipped. */
    public static Keys only(String kind, String spelling) {
        return new Keys(kind, false, spelling);
    }

    /** The keys that matter here, in a format of others that has more. */
    public static Keys among(String kind, String spelling) {
        return new Keys(kind, true, spelling);
    }

    public String kind() {
        return kind;
    }

    /** Whether a key that has no position is passed over and not refused. */
    public boolean skips(String key) {
        return open || positionOf(key.substring(0, key.indexOf(':') + 1) + "*") != UNKNOWN;
    }

    public List<String> names() {
        return names;
    }

    public boolean isNullable(int position) {
        return (nullable & (1L << position)) != 0;
    }

    public int positionOf(String key) {
        Integer exact = positions.get(key);
        return exact != null ? exact : positions.getOrDefault(key.toLowerCase(Locale.ROOT), UNKNOWN);
    }
}
