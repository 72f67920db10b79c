package dev.slackline.datasets.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** Writes the fields of JSON objects. A field that is absent, empty or at its default is left out where so named. */
public final class JsonOutput {
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .characterEscapes(new ControlEscapes())
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            // The shortest digits that read back the same, on every JDK.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private static final double LARGEST_WRITTEN_WHOLE = 1e15;

    private final JsonGenerator json;

    /** Writes the fields of one object. */
    public interface Part<T> {
        void write(JsonOutput out, T value) throws IOException;
    }

    private JsonOutput(JsonGenerator json) {
        this.json = json;
    }

    /** Writes one object and a newline: laid out for people to edit, or all on one line. */
    public static <T> void write(OutputStream stream, boolean laidOut, T value, Part<T> fields) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(stream)) {
            if (laidOut) {
                json.setPrettyPrinter(new ProblemLayout());
            }
            new JsonOutput(json).object(value, fields);
            json.writeRaw('\n');
        }
    }

    private <T> void object(T value, Part<T> fields) throws IOException {
        json.writeStartObject();
        fields.write(this, value);
        json.writeEndObject();
    }

    public <T> void object(String key, T value, Part<T> fields) throws IOException {
        json.writeFieldName(key);
        object(value, fields);
    }

    public <T> void objects(String key, Collection<T> values, Part<T> fields) throws IOException {
        json.writeArrayFieldStart(key);
        for (T value : values) {
            object(value, fields);
        }
        json.writeEndArray();
    }

    public <T> void objectsIfAny(String key, Collection<T> values, Part<T> fields) throws IOException {
        if (!values.isEmpty()) {
            objects(key, values, fields);
        }
    }

    /** Writes text, a truth value, a number, or a list or map of such. An empty optional is null. */
    public void field(String key, Object value) throws IOException {
        json.writeFieldName(key);
        value(value);
    }

    public void unless(String key, Object value, Object byDefault) throws IOException {
        if (!value.equals(byDefault)) {
            field(key, value);
        }
    }

    /** Leaves out empty text, lists, maps and optionals. */
    public void ifAny(String key, Object value) throws IOException {
        boolean empty = value.equals("")
                || isAbsent(value)
                || (value instanceof Collection<?> list && list.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
        if (!empty) {
            field(key, value);
        }
    }

    private static boolean isAbsent(Object value) {
        return value.equals(Optional.empty())
                || value.equals(OptionalInt.empty())
                || value.equals(OptionalDouble.empty());
    }

    private void value(Object value) throws IOException {
        if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Double number) {
            number(number);
        } else if (value instanceof Number whole) {
            json.writeNumber(whole.longValue());
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (isAbsent(value)) {
            json.writeNull();
        } else if (value instanceof Optional<?> present) {
            value(present.orElseThrow());
        } else if (value instanceof OptionalInt present) {
            json.writeNumber(present.orElseThrow());
        } else if (value instanceof OptionalDouble present) {
            number(present.orElseThrow());
        } else if (value instanceof Collection<?> list) {
            json.writeStartArray();
            for (Object item : list) {
                value(item);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                field(entry.getKey().toString(), entry.getValue());
            }
            json.writeEndObject();
        } else {
            json.writeString(value.toString());
        }
    }

    private void number(double number) throws IOException {
        if (number == Math.rint(number) && Math.abs(number) < LARGEST_WRITTEN_WHOLE) {
            json.writeNumber((long) number);
        } else {
            json.writeNumber(number);
        }
    }
}
