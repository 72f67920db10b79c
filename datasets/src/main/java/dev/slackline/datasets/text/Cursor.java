package dev.slackline.datasets.text;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks the entries of one object, whether they stream from a file or are in memory. */
public interface Cursor {
    /** Moves to the next value and returns its key, or null at the end of the object. */
    @Nullable
    String nextKey() throws IOException;

    int line();

    boolean isNull();

    /** Reads the present value, and gives it a name for messages. */
    Value value(String name) throws IOException;

    void skip() throws IOException;
}
