package dev.slackline.storm.experiment;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;

/** The supervisors' shares of the processors, and the control groups that the script has made to enforce them. */
final class CpuCaps {
    private static final int PERIOD_MICROS = 10_000;

    /** Percent of a core for each supervisor; empty if they are equal and unlimited. */
    private final List<Integer> percents;

    private final String groups;

    /** Takes the folder whose subfolders 1, 2 and 3 are the groups, or no name if the machine refused them. */
    CpuCaps(List<Integer> percents, String groups) {
        this.percents = groups.isEmpty() ? List.of() : percents;
        this.groups = groups;
    }

    /** What a supervisor declares, counted from 1. Memory goes with CPU: room for an executor for each 10%. */
    Map<String, Object> declared(int supervisor) {
        if (percents.isEmpty()) {
            return Map.of();
        }
        double percent = percents.get(supervisor - 1);
        return Map.of(
                Config.SUPERVISOR_CPU_CAPACITY, percent, Config.SUPERVISOR_MEMORY_CAPACITY_MB, percent / 10 * 128);
    }

    /** So that one worker can fill the largest supervisor. */
    Map<String, Object> topologySettings() {
        return percents.isEmpty()
                ? Map.of()
                : Map.of(Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, Collections.max(percents) / 10.0 * 128);
    }

    void lift(int supervisor) throws IOException {
        if (!percents.isEmpty()) {
            Files.writeString(Path.of(groups, Integer.toString(supervisor), "cpu.cfs_quota_us"), "-1");
        }
    }

    void limit(int supervisor, List<ProcessHandle> processes) throws IOException {
        if (percents.isEmpty()) {
            return;
        }
        Path group = Path.of(groups, Integer.toString(supervisor));
        Files.writeString(group.resolve("cpu.cfs_period_us"), Integer.toString(PERIOD_MICROS));
        Files.writeString(
                group.resolve("cpu.cfs_quota_us"),
                Integer.toString(PERIOD_MICROS * percents.get(supervisor - 1) / 100));
        for (ProcessHandle process : processes) {
            Files.writeString(group.resolve("cgroup.procs"), Long.toString(process.pid()));
        }
    }
}
