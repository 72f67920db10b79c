package dev.slackline.flink;

import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;

/** A part of a JSON reply. It ignores unknown fields, and names the request when one is missing or odd. */
record Reply(String url, Value value) {
    /** Absent if the text is no JSON. */
    static Optional<Reply> parse(String url, String text) {
        try {
            return Optional.of(new Reply(url, JsonInput.parse(new StringReader(text), in -> in.value("the reply"))));
        } catch (IOException | InvalidInputException broken) {
            return Optional.empty();
        }
    }

    Optional<Reply> find(String key) {
        return value.children().stream()
                .filter(child -> child.name().equals(key) && child.kind() != Value.Kind.NULL)
                .findFirst()
                .map(child -> new Reply(url, child));
    }

    Reply get(String key) {
        return find(key).orElseThrow(() -> odd("it lacks \"" + key + "\""));
    }

    List<Reply> items() {
        if (value.kind() != Value.Kind.LIST) {
            throw odd("\"" + value.name() + "\" is no list");
        }
        return value.children().stream().map(child -> new Reply(url, child)).toList();
    }

    /** Empty if the field is absent. */
    List<Reply> list(String key) {
        return find(key).map(Reply::items).orElse(List.of());
    }

    /** The texts of a reply that reports a failure. */
    List<String> errors() {
        return find("errors").stream()
                .flatMap(errors -> errors.value.children().stream())
                .map(Value::text)
                .toList();
    }

    String text(String key) {
        return get(key).value.text();
    }

    String text(String key, String ifAbsent) {
        return find(key).map(field -> field.value.text()).orElse(ifAbsent);
    }

    /** The number in a field, in quotes or not. NaN if there is none, as for the busy time of a legacy source. */
    double figure(String key) {
        try {
            return find(key)
                    .map(field -> field.value.number())
                    .filter(Double::isFinite)
                    .orElse(Double.NaN);
        } catch (InvalidInputException noNumber) {
            return Double.NaN;
        }
    }

    int count(String key, int least) {
        double number = figure(key);
        if (!(number >= least)) {
            throw odd("\"" + key + "\" is not a number of " + least + " or more");
        }
        return (int) number;
    }

    InvalidInputException odd(String reason) {
        return new InvalidInputException(url, "the reply is not what Flink gives: " + reason);
    }
}
