package dev.slackline.bench;

import dev.slackline.model.Application;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Random;

/** The family {@code tasks}: a random task graph with 8 edges a task, in which a transfer takes about as long as a task. */
final class DenseTasks {
    private static final int EDGES_PER_TASK = 8;

    private DenseTasks() {}

    static Problem generate(int tasks, int nodes) {
        Random random = new Random(1);
        Application.Builder graph = Application.builder("tasks");
        for (int task = 0; task < tasks; task++) {
            graph.operator("t" + task, operator -> operator.work(random.nextDouble(1, 10)));
        }
        long edges = Math.min((long) EDGES_PER_TASK * tasks, (long) tasks * (tasks - 1) / 2);
        LongSet joined = new LongOpenHashSet();
        while (joined.size() < edges) {
            int from = random.nextInt(tasks);
            int to = random.nextInt(tasks);
            if (from < to && joined.add((long) from * tasks + to)) {
                graph.stream("t" + from, "t" + to, stream -> stream.size(random.nextDouble(1, 10)));
            }
        }
        Problem.Builder problem = Problem.builder().timing(Timing.EXCLUSIVE).application(graph.build());
        for (int number = 0; number < nodes; number++) {
            problem.node(
                    "n" + number, node -> node.speed(random.nextDouble(0.5, 2)).bandwidth(1));
        }
        return problem.build();
    }
}
