package dev.slackline.datasets.format;

import dev.slackline.datasets.text.Lines;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.Reader;

/** Cuts Graphviz's DOT language into ids and signs, and stands on one of them. */
final class DotTokens {
    private static final int END_OF_TEXT = -1;
    private static final int LONGEST_ID = 1 << 20;

    private enum Kind {
        WORD,
        QUOTED,
        SIGN,
        END
    }

    private final Reader in;
    private final StringBuilder spelling = new StringBuilder();

    /** The first character that is not yet part of a token, and the one after it. */
    private int current;

    private int following;
    private int currentLine = 1;

    private Kind kind = Kind.END;
    private String text = "";
    private int line = 1;

    DotTokens(Reader in) throws IOException {
        this.in = in;
        current = in.read();
        following = in.read();
        advance();
    }

    int line() {
        return line;
    }

    boolean atEnd() {
        return kind == Kind.END;
    }

    /** Whether this is that sign, or that keyword in any letter case. */
    boolean at(String expected) {
        return kind != Kind.QUOTED && text.equalsIgnoreCase(expected);
    }

    boolean atId() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    boolean accept(String expected) throws IOException {
        boolean found = at(expected);
        if (found) {
            advance();
        }
        return found;
    }

    void expect(String expected) throws IOException {
        if (!accept(expected)) {
            throw unexpected(Lines.quote(expected));
        }
    }

    /** Takes an id, with the quoted ones that {@code +} joins to it. */
    String id() throws IOException {
        StringBuilder id = new StringBuilder();
        do {
            if (!atId()) {
                throw unexpected("a name or a number");
            }
            id.append(text);
            advance();
        } while (accept("+"));
        return id.toString();
    }

    InvalidInputException unexpected(String expected) {
        return Lines.refuse(
                line,
                "broken DOT: expected " + expected + ", but "
                        + (atEnd() ? "the file ends" : "found " + Lines.quote(text)));
    }

    private void advance() throws IOException {
        skipBlanks();
        line = currentLine;
        spelling.setLength(0);
        if (current == END_OF_TEXT) {
            kind = Kind.END;
        } else if (current == '"') {
            kind = Kind.QUOTED;
            quoted();
        } else if (current == '<') {
            kind = Kind.QUOTED;
            html();
        } else if (isWordPart(current) || (current == '-' && isWordPart(following))) {
            kind = Kind.WORD;
            word();
        } else {
            kind = Kind.SIGN;
            if (current == '-' && (following == '>' || following == '-')) {
                take();
            }
            take();
        }
        text = spelling.toString();
    }

    private static boolean isWordPart(int c) {
        return c == '_' || c == '.' || Character.isLetterOrDigit(c) || (c > 127 && !isBlank(c));
    }

    private static boolean isBlank(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    /** DOT has no exponents, but programs that print doubles write them, as in {@code 1.5e-3}. */
    private void word() throws IOException {
        boolean numeric = !Character.isLetter(current) && current != '_';
        do {
            boolean exponent = numeric && (current == 'e' || current == 'E');
            take();
            if (exponent && (current == '-' || current == '+') && Character.isDigit(following)) {
                take();
            }
        } while (isWordPart(current));
    }

    private void quoted() throws IOException {
        skip();
        while (current != '"') {
            requireMore("quote");
            if (current == '\\' && (following == '\n' || following == '\r')) {
                skip();
                if (current == '\r' && following == '\n') {
                    skip();
                }
                skip();
                continue;
            }
            // Only the quote is escaped. Two backslashes stay two, and the second escapes nothing.
            if (current == '\\' && following == '"') {
                skip();
            } else if (current == '\\' && following == '\\') {
                take();
            }
            take();
        }
        skip();
    }

    private void html() throws IOException {
        skip();
        for (int depth = 1; depth > 1 || current != '>'; take()) {
            requireMore("angle bracket");
            depth += (current == '<' ? 1 : 0) - (current == '>' ? 1 : 0);
        }
        skip();
    }

    private void skipBlanks() throws IOException {
        while (true) {
            if (current == '#' || (current == '/' && following == '/')) {
                while (current != '\n' && current != '\r' && current != END_OF_TEXT) {
                    skip();
                }
            } else if (current == '/' && following == '*') {
                blockComment();
            } else if (isBlank(current)) {
                skip();
            } else {
                return;
            }
        }
    }

    private void blockComment() throws IOException {
        line = currentLine;
        skip();
        do {
            skip();
            requireMore("comment");
        } while (current != '*' || following != '/');
        skip();
        skip();
    }

    private void requireMore(String opened) {
        if (current == END_OF_TEXT) {
            throw Lines.refuse(line, "broken DOT: the " + opened + " that opens here is never closed");
        }
    }

    private void take() throws IOException {
        if (spelling.length() == LONGEST_ID) {
            throw Lines.refuse(line, "a name or value is longer than a million characters; is a quote left open?");
        }
        spelling.append((char) current);
        skip();
    }

    private void skip() throws IOException {
        if (current == '\n' || (current == '\r' && following != '\n')) {
            currentLine++;
        }
        current = following;
        following = in.read();
    }
}
