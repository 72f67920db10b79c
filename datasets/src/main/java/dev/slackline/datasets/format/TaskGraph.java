package dev.slackline.datasets.format;

import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An imported graph of tasks on its way to a problem: one application, in exclusive timing. */
final class TaskGraph {
    private final ReadContext context;
    private final List<Operator> tasks = new ArrayList<>();
    private final List<Stream> edges = new ArrayList<>();
    private String name = "graph";

    TaskGraph(ReadContext context) {
        this.context = context;
    }

    void name(String given) {
        if (!given.isEmpty()) {
            name = given;
        }
    }

    void task(int line, String id, double work) {
        OperatorCount.check(line, tasks.size() + 1L);
        tasks.add(context.lines()
                .build(line, () -> Operator.builder(id).work(work).build()));
    }

    void edge(int line, String from, String to, double size) {
        edges.add(context.lines()
                .build(line, () -> Stream.builder(from, to).size(size).build()));
    }

    Problem problem(@Nullable Cluster own) {
        Application application = context.lines()
                .build(
                        1,
                        () -> Application.builder(name)
                                .operators(tasks)
                                .streams(edges)
                                .build());
        return context.finish(Problem.builder().timing(Timing.EXCLUSIVE).application(application), own);
    }
}
