package dev.slackline.cli.text;

import java.util.HexFormat;

/** Makes users' names safe to show in a terminal. */
public final class Text {
    private Text() {}

    /** Spells out each character that could move the cursor, change colours or reorder the line. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isISOControl(c) || steersText(c)) {
                shown.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                shown.append(c);
            }
        }
        return shown.toString();
    }

    /** Line and paragraph separators, and the overrides and isolates of bidirectional text. */
    private static boolean steersText(char c) {
        return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }

    /** Cuts text to at most so many characters, the last of them an ellipsis. */
    public static String shorten(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
    }

    /** The columns that text takes in a terminal: none for an accent, two for an East Asian letter or an emoji. */
    static int width(String text) {
        int columns = 0;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            if (Character.getType(c) != Character.NON_SPACING_MARK) {
                columns += isWide(c) ? 2 : 1;
            }
            at += Character.charCount(c);
        }
        return columns;
    }

    private static boolean isWide(int c) {
        return (c >= 0x2e80 && c <= 0xa4cf)
                || (c >= 0xac00 && c <= 0xd7a3)
                || (c >= 0xff01 && c <= 0xff60)
                || (c >= 0x1f300 && c <= 0x3fffd);
    }
}
