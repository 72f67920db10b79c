package dev.slackline.datasets.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;

/** Lays a problem file out with one operator, stream, node, link or rule on each line, so that it is easy to edit and diff. */
final class ProblemLayout extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;

    /** Of the lists {@code operators} and {@code streams}: problem, applications, application, list. */
    private static final int APPLICATION_LISTS = 4;

    /** Of the lists {@code nodes} and {@code links}: problem, cluster, list. */
    private static final int CLUSTER_LISTS = 3;

    private static final int RULE_LIST = 2;

    @Override
    public void beforeObjectEntries(JsonGenerator json) throws IOException {
        separate(json, "", 0);
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
        json.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
        json.writeRaw(',');
        separate(json, " ", 0);
    }

    @Override
    public void writeEndObject(JsonGenerator json, int entries) throws IOException {
        close(json, entries, '}');
    }

    @Override
    public void beforeArrayValues(JsonGenerator json) throws IOException {
        separate(json, "", 0);
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
        json.writeRaw(',');
        separate(json, " ", 0);
    }

    @Override
    public void writeEndArray(JsonGenerator json, int values) throws IOException {
        close(json, values, ']');
    }

    private static void close(JsonGenerator json, int entries, char bracket) throws IOException {
        if (entries > 0) {
            separate(json, "", 1);
        }
        json.writeRaw(bracket);
    }

    private static void separate(JsonGenerator json, String withinLine, int outdent) throws IOException {
        JsonStreamContext outermost = json.getOutputContext();
        int depth = outermost.getNestingDepth();
        while (outermost.getNestingDepth() > 1) {
            outermost = outermost.getParent();
        }
        int deepestBroken = switch (String.valueOf(outermost.getCurrentName())) {
            case "cluster" -> CLUSTER_LISTS;
            case "rules" -> RULE_LIST;
            default -> APPLICATION_LISTS;
        };
        json.writeRaw(depth <= deepestBroken ? "\n" + "  ".repeat(depth - outdent) : withinLine);
    }
}
