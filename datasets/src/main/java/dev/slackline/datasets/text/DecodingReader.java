package dev.slackline.datasets.text;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Decodes UTF-8 or UTF-16, drops a byte-order mark, and refuses what is no such text or is too long. */
public final class DecodingReader extends Reader {
    public static final long MOST_BYTES = 256L << 20;
    public static final String TOO_LARGE = "it is larger than the limit of 256 MiB";

    /** No text holds this, so it can stand for bytes that do not decode until their line is known. */
    private static final char BROKEN = '\0';

    private final Charset charset;
    private final Reader decoded;
    private int line = 1;

    public DecodingReader(InputStream in) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(new Capped(in), 3);
        byte[] head = bytes.readNBytes(3);
        int mark = 0;
        if (startsWith(head, 0xEF, 0xBB, 0xBF)) {
            charset = StandardCharsets.UTF_8;
            mark = 3;
        } else if (startsWith(head, 0xFE, 0xFF) || startsWith(head, 0xFF, 0xFE)) {
            charset = StandardCharsets.UTF_16;
        } else if (head.length > 1 && (head[0] == 0 || head[1] == 0)) {
            charset = head[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
        } else {
            charset = StandardCharsets.UTF_8;
        }
        bytes.unread(head, mark, head.length - mark);
        decoded = new InputStreamReader(
                bytes,
                charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith(String.valueOf(BROKEN)));
    }

    private static boolean startsWith(byte[] head, int... prefix) {
        for (int i = 0; i < prefix.length; i++) {
            if (i >= head.length || head[i] != (byte) prefix[i]) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = decoded.read(buffer, offset, length);
        for (int i = offset; i < offset + count; i++) {
            if (buffer[i] == '\n') {
                line++;
            } else if (buffer[i] == BROKEN) {
                throw Lines.refuse(
                        line, "this is not " + charset + " text; save the file as UTF-8, or unpack it if it is packed");
            }
        }
        return count;
    }

    /** The stream belongs to the caller. */
    @Override
    public void close() {}

    /** A pipe does not tell its size beforehand. */
    private static final class Capped extends FilterInputStream {
        private long total;

        Capped(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            total += Math.max(0, count);
            if (total > MOST_BYTES) {
                throw new IOException(TOO_LARGE);
            }
            return count;
        }
    }
}
