package dev.slackline.datasets.format;

import dev.slackline.Move;
import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Value;
import dev.slackline.model.Instance;
import java.io.IOException;
import java.util.Optional;

/** A move as a result file lists it. A new instance has no {@code from}, and one that stops no {@code to}. */
public record ListedMove(
        Instance instance, Optional<String> from, Optional<String> to, boolean stopFirst, String purpose) {

    private static final Keys MOVE = Keys.among("move", "application operator instance from? to? stopFirst? purpose?");

    public static ListedMove of(Move move) {
        return new ListedMove(
                move.instance(), move.from(), Optional.ofNullable(move.to()), move.stopFirst(), move.purpose());
    }

    static ListedMove read(JsonInput in) throws IOException {
        Fields move = in.object(MOVE).keepAll();
        return new ListedMove(
                PlacementReader.instance(move),
                move.find("from").map(Value::string),
                move.find("to").map(Value::string),
                move.find("stopFirst").map(Value::bool).orElse(false),
                move.find("purpose").map(Value::string).orElse(""));
    }
}
