package dev.slackline.datasets.format;

import dev.slackline.Result;
import dev.slackline.datasets.json.JsonInput;
import dev.slackline.datasets.text.Fields;
import dev.slackline.datasets.text.Keys;
import dev.slackline.datasets.text.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a result file says that its placement cannot tell.
 *
 * @param reasons by application, why the search left it waiting
 */
public record ResultNotes(List<ListedMove> moves, Map<String, String> reasons) {
    public static final String WAITING = "waiting";

    private static final Keys VIOLATION = Keys.among("violation", "rule? application? message?");

    /** For a reader to fill. */
    public ResultNotes() {
        this(new ArrayList<>(), new HashMap<>());
    }

    /** A result that was not read back has its reasons in its violations. */
    public static ResultNotes of(Result result) {
        return new ResultNotes(
                result.moves().orElse(List.of()).stream().map(ListedMove::of).toList(), Map.of());
    }

    /** Reads the value of {@code moves} or of {@code violations}. */
    void read(String key, JsonInput in) throws IOException {
        if (key.equals("moves")) {
            moves.addAll(in.list(key, ListedMove::read));
            return;
        }
        for (Fields violation : in.objects(key, VIOLATION)) {
            if (violation.find("rule").map(Value::string).orElse("").equals(WAITING)) {
                reasons.put(
                        violation.get("application").string(),
                        violation.get("message").string());
            }
        }
    }
}
