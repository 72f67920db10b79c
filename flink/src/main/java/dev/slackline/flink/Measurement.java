package dev.slackline.flink;

import dev.slackline.MeasuredProblem;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Counters;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Turns the difference of two samples into a problem. */
final class Measurement {
    private final Rest rest;
    private final boolean alone;
    private final List<JobWindow> windows;
    private final CpuTime cpu;
    private final TaskManagers managers;
    private final List<String> notes = new ArrayList<>();

    /** {@code alone} says that the cluster runs no other job. */
    Measurement(Rest rest, List<Job> jobs, Sample before, Sample after, boolean alone) {
        this.rest = rest;
        this.alone = alone;
        Names names = new Names();
        windows = jobs.stream()
                .map(job -> new JobWindow(job, names.next(job.name()), before, after))
                .toList();
        cpu = new CpuTime(
                windows.stream()
                        .flatMap(job -> job.vertices().stream())
                        .flatMap(vertex -> vertex.activities.stream())
                        .toList(),
                before,
                after);
        managers = new TaskManagers(rest);
    }

    MeasuredJobs result() {
        if (!cpu.isKnown()) {
            notes.add("no TaskManager reports its CPU time, so all busy time counts as work");
        }
        if (!alone) {
            notes.add(
                    "other jobs run there: their slots are set aside, but their CPU time cannot be told from that of the measured ones");
        }
        MeasuredProblem fitted = Slackline.measure(skeleton(), counters());
        notes.addAll(fitted.notes());
        List<Application> offered = new ArrayList<>();
        for (JobWindow window : windows) {
            offered.add(window.atOfferedRates(fitted.problem().applications().get(offered.size()), notes::add));
        }
        return new MeasuredJobs(
                fitted.problem().toBuilder().applications(offered).build(),
                fitted.running().orElseThrow(),
                notes);
    }

    private Problem skeleton() {
        Problem.Builder problem = Problem.builder().cluster(managers.cluster(cpu, this::ownSlots, notes::add));
        windows.forEach(window -> problem.application(window.skeleton(rest, managers.mostSlots(), notes::add)));
        return problem.build();
    }

    /** A job may hold slots that it does not use. */
    private int ownSlots(String taskManager) {
        return alone
                ? managers.mostSlots()
                : windows.stream()
                        .mapToInt(window -> window.slotsOn(taskManager))
                        .sum();
    }

    private List<Counters> counters() {
        // The TaskManager of a subtask that has finished may be gone.
        List<String> ids = managers.ids();
        Set<String> present = Set.copyOf(ids);
        UnaryOperator<String> node = id -> present.contains(id) ? id : ids.get(0);
        return windows.stream()
                .flatMap(job -> job.vertices().stream()
                        .flatMap(vertex -> vertex.counters(job.application, cpu::onCore, node).stream()))
                .toList();
    }
}
