package dev.slackline.cli.text;

/** Fits users' names into the columns of a terminal. */
public final class Text {
    private Text() {}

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
