package dev.slackline.internal.term;

import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Problem;
import java.util.function.Consumer;

/** Problems with no queueing, whose figures can be worked out on paper. */
final class Sketches {
    private Sketches() {}

    static void plain(Node.Builder node) {
        node.bandwidth(1);
    }

    static void shuffle(Application.Builder app, double size) {
        app
                .operator("a", op -> op.parallelism(10).rate(1))
                .operator("b", op -> op.parallelism(10).maxPerNode(1))
                .stream("a", "b", stream -> stream.size(size));
    }

    static Problem.Builder streams(int nodes, Consumer<Node.Builder> node, Consumer<Application.Builder> fields) {
        return Problem.builder()
                .variability(0)
                .contention(false)
                .application("app", fields)
                .nodes("n", nodes, node);
    }
}
