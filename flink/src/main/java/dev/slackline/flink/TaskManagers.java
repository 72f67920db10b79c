package dev.slackline.flink;

import dev.slackline.model.Cluster;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/** The cluster's TaskManagers, as the nodes that sizing chooses from. */
final class TaskManagers {
    /** Sizing may add so many for each that runs, within these limits. */
    private static final int SPARE_FOR_EACH = 4;

    private static final int FEWEST_SPARE = 64;
    private static final int MOST_SPARE = 4000;

    /** From this share of its cores on, a TaskManager's threads wait for one. */
    private static final double SATURATED = 0.9;

    private static final double MAX_UTILIZATION = 0.8;

    private record TaskManager(String id, int slots, int freeSlots, double cores) {}

    private final List<TaskManager> all;

    TaskManagers(Rest rest) {
        Reply reply = rest.get("/taskmanagers");
        all = reply.get("taskmanagers").items().stream()
                .map(TaskManagers::parse)
                .toList();
        if (all.isEmpty()) {
            throw reply.odd("a job runs, but it lists no TaskManager");
        }
    }

    /** Standalone, {@code taskmanager.cpu.cores} is the number of slots unless it is set; in process it is huge. */
    private static TaskManager parse(Reply manager) {
        double hardware = manager.get("hardware").count("cpuCores", 1);
        double granted = manager.find("totalResource")
                .map(total -> total.figure("cpuCores"))
                .orElse(Double.NaN);
        return new TaskManager(
                manager.text("id"),
                manager.count("slotsNumber", 1),
                manager.count("freeSlots", 0),
                granted > 0 ? Math.min(granted, hardware) : hardware);
    }

    int mostSlots() {
        return all.stream().mapToInt(TaskManager::slots).max().orElseThrow();
    }

    int freeSlots() {
        return all.stream().mapToInt(TaskManager::freeSlots).sum();
    }

    List<String> ids() {
        return all.stream().map(TaskManager::id).toList();
    }

    /**
     * Those that run, and a group like the first that sizing can add.
     *
     * @param ownSlots by TaskManager, how many of its slots in use the measured jobs may hold; other jobs keep the rest
     */
    Cluster cluster(CpuTime cpu, ToIntFunction<String> ownSlots, Consumer<String> notes) {
        double overhead = Math.floor(cpu.overhead() * 10) / 10;
        if (overhead > 0) {
            notes.accept(String.format(
                    Locale.ROOT,
                    "the mean TaskManager used %.1f cores outside the busy time that was measured; they are taken off its cores",
                    overhead));
        }
        List<Node> nodes = new ArrayList<>();
        for (TaskManager manager : all) {
            int ofOthers = Math.max(0, manager.slots() - manager.freeSlots() - ownSlots.applyAsInt(manager.id()));
            nodes.add(node(manager.id(), manager.cores() - overhead, manager.slots() - ofOthers)
                    .alwaysOn(ofOthers > 0)
                    .build());
        }
        nodes.add(node("new", all.get(0).cores() - overhead, all.get(0).slots())
                .description("TaskManagers that do not run yet")
                .count(Math.max(FEWEST_SPARE, Math.min(MOST_SPARE, SPARE_FOR_EACH * all.size())))
                .build());
        all.stream()
                .filter(manager -> cpu.cores(manager.id()) > SATURATED * manager.cores())
                .findFirst()
                .ifPresent(
                        manager -> notes.accept(
                                "TaskManager " + manager.id()
                                        + " used all its cores. The wait for one counts as wait, so a plan may be wider than it need be"));
        return Cluster.builder().maxUtilization(MAX_UTILIZATION).nodes(nodes).build();
    }

    /** A node has at least one core, so a background load stands for the part of it that a smaller TaskManager lacks. */
    private static Node.Builder node(String id, double cores, int slots) {
        return Node.builder(id)
                .cores(Math.max(1, cores))
                .backgroundLoad(Math.max(0, Math.min(1, 1 - cores)) * MAX_UTILIZATION)
                .resource(Operator.SLOTS, slots)
                .pricePerHour(1);
    }
}
