package dev.slackline.datasets.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.slackline.datasets.text.Cursor;
import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over JSON as people write it, with comments and trailing commas. It streams, so a file costs no more memory
 * than what is built from it. The cursor stands on the first token of the value to read next.
 */
public final class JsonInput implements Cursor {
    private static final int DEEPEST = 100;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
                    JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
            .build();

    private final JsonParser parser;

    /** Reads one value from the cursor. */
    public interface Part<T> {
        T read(JsonInput in) throws IOException;
    }

    private JsonInput(JsonParser parser) {
        this.parser = parser;
    }

    /** Reads a text that holds exactly one value. */
    public static <T> T parse(Reader text, Part<T> root) throws IOException {
        try (JsonParser parser = FACTORY.createParser(text)) {
            JsonInput in = new JsonInput(parser);
            try {
                if (parser.nextToken() == null) {
                    throw Lines.refuse(1, "the file is empty");
                }
                T value = root.read(in);
                if (parser.nextToken() != null) {
                    throw Lines.refuse(in.line(), "more follows after the closing brace; a file holds one object");
                }
                return value;
            } catch (JsonProcessingException broken) {
                throw in.refuse(broken);
            }
        }
    }

    /** Gives the line of each object in any list under a key. It ends at a fault of syntax, which {@link #parse} reports. */
    public static void forEachListed(Reader text, String key, IntConsumer lines) throws IOException {
        try (JsonParser parser = FACTORY.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_ARRAY && key.equalsIgnoreCase(parser.currentName())) {
                    while (parser.nextToken() == JsonToken.START_OBJECT) {
                        lines.accept(parser.currentTokenLocation().getLineNr());
                        parser.skipChildren();
                    }
                }
            }
        } catch (JsonProcessingException broken) {
            return;
        }
    }

    /** The keys of the outermost object, as far as the text goes and is sound. */
    public static List<String> outerKeys(String start) {
        List<String> keys = new ArrayList<>();
        try (JsonParser parser = FACTORY.createParser(start)) {
            parser.nextToken();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                keys.add(key);
                parser.nextToken();
                parser.skipChildren();
            }
            return keys;
        } catch (IOException cutShort) {
            return keys;
        }
    }

    private InvalidInputException refuse(JsonProcessingException broken) {
        String cause;
        if (parser.getParsingContext().getNestingDepth() > DEEPEST) {
            cause = "brackets are nested more than " + DEEPEST + " deep";
        } else if (broken instanceof JsonEOFException) {
            cause = "the file ends too early; it is cut short, or lacks a closing bracket or quote";
        } else {
            // Jackson's advice on its own settings is of no use to the file's author.
            cause = broken.getOriginalMessage()
                    .replaceAll("\\[Source: [^;]*; line: (\\d+), column: \\d+]", "line $1")
                    .replaceAll(",? from `[^`]*`|: enable `.*", "");
        }
        var where = broken.getLocation() == null ? parser.currentLocation() : broken.getLocation();
        return Lines.refuse(
                where.getLineNr(), "broken JSON at column " + where.getColumnNr() + ": " + Lines.printable(cause));
    }

    @Override
    public int line() {
        return parser.currentTokenLocation().getLineNr();
    }

    @Override
    public boolean isNull() {
        return parser.hasToken(JsonToken.VALUE_NULL);
    }

    public Fields object(Keys keys) throws IOException {
        if (!parser.hasToken(JsonToken.START_OBJECT)) {
            throw value("the " + keys.kind()).mustBe("an object in braces");
        }
        return new Fields(this, keys);
    }

    public <T> List<T> list(String name, Part<T> item) throws IOException {
        if (!parser.hasToken(JsonToken.START_ARRAY)) {
            throw value(name).mustBe("a list");
        }
        List<T> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(item.read(this));
        }
        return items;
    }

    /** Reads a list of objects whose values are all short. */
    public List<Fields> objects(String name, Keys keys) throws IOException {
        return list(name, in -> object(keys).keepAll());
    }

    @Override
    public @Nullable String nextKey() throws IOException {
        String key = parser.nextFieldName();
        if (key != null) {
            parser.nextToken();
        }
        return key;
    }

    @Override
    public void skip() throws IOException {
        parser.skipChildren();
    }

    @Override
    public Value value(String name) throws IOException {
        int line = line();
        return switch (parser.currentToken()) {
            case START_ARRAY -> new Value(name, line, Value.Kind.LIST, "a list", list(name, in -> value(name)));
            case START_OBJECT -> new Value(name, line, Value.Kind.OBJECT, "an object", entries());
            case VALUE_NULL -> new Value(name, line, Value.Kind.NULL, "null", List.of());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(name, line, parser.getText());
            default -> Value.of(name, line, parser.getText());
        };
    }

    /** Jackson counts NaN and INF among numbers; here they are words. */
    private static Value number(String name, int line, String text) {
        boolean decimal = Character.isDigit(text.charAt(text.length() - 1));
        return new Value(name, line, decimal ? Value.Kind.NUMBER : Value.Kind.TEXT, text, List.of());
    }

    private List<Value> entries() throws IOException {
        List<Value> entries = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        for (String key = nextKey(); key != null; key = nextKey()) {
            if (!keys.add(key)) {
                throw Lines.repeated(line(), key);
            }
            entries.add(value(key));
        }
        return entries;
    }
}
