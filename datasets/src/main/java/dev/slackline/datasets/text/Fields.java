package dev.slackline.datasets.text;

import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * One object of a file, walked key by key. The caller streams a long value itself and lets this {@link #keep} the short ones,
 * since a builder needs the id first and a file may give it last.
 */
public final class Fields {
    private final Cursor in;
    private final Keys keys;
    private final int line;
    private final List<Value> kept = new ArrayList<>();
    private long seen;
    private String key = "";

    public Fields(Cursor in, Keys keys) {
        this.in = in;
        this.keys = keys;
        line = in.line();
    }

    public int line() {
        return line;
    }

    /** The present key, spelt as in {@link Keys}. */
    public String key() {
        return key;
    }

    /** Moves to the value of the next known key, or returns false at the end of the object. */
    public boolean next() throws IOException {
        for (String spelt = in.nextKey(); spelt != null; spelt = in.nextKey()) {
            int position = keys.positionOf(spelt);
            if (position == Keys.UNKNOWN) {
                if (!keys.skips(spelt)) {
                    throw Lines.unknown(in.line(), keys.kind() + " field", spelt, keys.names());
                }
                in.skip();
                continue;
            }
            if ((seen & (1L << position)) != 0) {
                throw Lines.repeated(in.line(), spelt);
            }
            seen |= 1L << position;
            key = keys.names().get(position);
            if (!(in.isNull() && keys.isNullable(position))) {
                return true;
            }
        }
        return false;
    }

    public Value keep() throws IOException {
        Value value = in.value(key);
        kept.add(value);
        return value;
    }

    public Fields keepAll() throws IOException {
        while (next()) {
            keep();
        }
        return this;
    }

    public Optional<Value> find(String name) {
        for (Value value : kept) {
            if (value.name().equals(name)) {
                return Optional.of(value);
            }
        }
        return Optional.empty();
    }

    public Value get(String name) {
        Optional<Value> value = find(name);
        if (value.isEmpty()) {
            throw missing(name);
        }
        return value.get();
    }

    /** The items of a list that may be absent. */
    public List<Value> items(String name) {
        return find(name).map(Value::items).orElse(List.of());
    }

    /** Refuses an object that ended without this key, whether it was kept or streamed. */
    public void require(String name) {
        if ((seen & (1L << keys.positionOf(name))) == 0) {
            throw missing(name);
        }
    }

    private InvalidInputException missing(String name) {
        return Lines.refuse(line, "this " + keys.kind() + " needs the field " + Lines.quote(name));
    }

    /** Hands each kept value to a builder, whose text names it in a refusal. */
    public <B> B fill(B builder, BiConsumer<B, Value> setter) {
        for (Value value : kept) {
            try {
                setter.accept(builder, value);
            } catch (InvalidInputException refusal) {
                throw Lines.hasLine(refusal)
                        ? new InvalidInputException(refusal.place() + ", " + builder, refusal.reason())
                        : Lines.at(value.line(), refusal);
            }
        }
        return builder;
    }
}
