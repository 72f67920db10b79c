package dev.slackline.datasets.text;

import java.util.HexFormat;

/** The characters that could move a terminal's cursor, change its colours or reorder a line. No output holds them raw. */
public final class ControlCharacters {
    private ControlCharacters() {}

    /** The ISO controls, the line and paragraph separators, and the overrides and isolates of bidirectional text. */
    public static boolean includes(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }

    /** Writes each as JSON would: a backslash, a u and four hex digits. */
    public static String spellOut(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (includes(c)) {
                shown.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                shown.append(c);
            }
        }
        return shown.toString();
    }
}
