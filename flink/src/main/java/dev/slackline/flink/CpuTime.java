package dev.slackline.flink;

import dev.slackline.flink.VertexWindow.Activity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Busy time includes waiting, for a core or for a call, and only a whole TaskManager has a CPU time. So that is shared among its
 * subtasks by their busy time, and none gets more than it was busy.
 */
final class CpuTime {
    /** In cores: what a TaskManager's process used, and how busy its subtasks were in all. */
    private record Use(double cores, double busy) {
        double ofSubtasks() {
            return Math.min(cores, busy);
        }
    }

    private final Map<String, Use> uses = new HashMap<>();
    private final double meanOnCore;

    CpuTime(List<Activity> activities, Sample before, Sample after) {
        activities.stream()
                .filter(activity -> activity.seconds() > 0)
                .collect(Collectors.groupingBy(Activity::taskManager))
                .forEach((host, hosted) -> {
                    double used = after.cpuSeconds.getOrDefault(host, Double.NaN)
                            - before.cpuSeconds.getOrDefault(host, Double.NaN);
                    double seconds = hosted.stream()
                            .mapToDouble(Activity::seconds)
                            .average()
                            .orElseThrow();
                    double busy = hosted.stream()
                            .mapToDouble(Activity::busy)
                            .filter(time -> time > 0)
                            .sum();
                    if (used > 0) {
                        uses.put(host, new Use(used / seconds, busy / seconds));
                    }
                });
        double busy = uses.values().stream().mapToDouble(Use::busy).sum();
        meanOnCore =
                busy > 0 ? uses.values().stream().mapToDouble(Use::ofSubtasks).sum() / busy : 1;
    }

    boolean isKnown() {
        return !uses.isEmpty();
    }

    /** The share of its subtasks' busy time that was on a core. */
    double onCore(String taskManager) {
        Use use = uses.get(taskManager);
        return use == null || use.busy() == 0 ? meanOnCore : use.ofSubtasks() / use.busy();
    }

    /** The cores that it used; 0 if that is not known. */
    double cores(String taskManager) {
        return uses.getOrDefault(taskManager, new Use(0, 0)).cores();
    }

    /** The cores that the mean TaskManager used outside the subtasks' busy time, as for garbage and the network. */
    double overhead() {
        return uses.values().stream()
                .mapToDouble(use -> use.cores() - use.ofSubtasks())
                .average()
                .orElse(0);
    }
}
