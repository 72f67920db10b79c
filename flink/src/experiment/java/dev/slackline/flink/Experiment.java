package dev.slackline.flink;

import dev.slackline.InstanceResult;
import dev.slackline.Slackline;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.flink.VertexWindow.Activity;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** What {@code real-cluster} runs, in a folder with Flink's settings and the command's jar. It exits with 1 if the plan was off. */
final class Experiment {
    /** So low that the waits are long, and a busy machine adds little to them. */
    private static final int RATE = 100;

    private static final int PORT = 8081;
    private static final String ADDRESS = "http://127.0.0.1:" + PORT;
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final Duration REFRESH = Duration.ofSeconds(10);
    private static final double MOST_ERROR = 0.2;

    private final Rest rest = new Rest(ADDRESS, null, Duration.ofSeconds(30));
    private int taskManagers;

    private Experiment() {}

    public static void main(String[] args) throws Exception {
        System.exit(new Experiment().run() ? 0 : 1);
    }

    private boolean run() throws Exception {
        start("org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint", "jobmanager");
        haveTaskManagers(1);
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.createRemoteEnvironment("127.0.0.1", PORT);
        CountingJob.addTo(environment, RATE);
        String id = environment.executeAsync("counting").getJobID().toString();
        await("the job to run", () -> Job.whyUnsteady(Job.details(rest, id)).isEmpty());
        report("Before", watch(id, Duration.ofSeconds(15)));

        slackline("measure --flink " + ADDRESS + " -o measured.json --result running.json");
        slackline("size measured.json --from running.json -o sized.json --result planned.json");
        Problem sized = ProblemFiles.read(Path.of("sized.json"));
        haveTaskManagers(sized.cluster().members().size());
        slackline("rescale --flink " + ADDRESS + " sized.json");

        Job job = Job.read(rest, id);
        System.out.printf("%nBacklog: ");
        await("the backlog to clear", () -> backlog(job) < RATE);
        JobWindow after = watch(id, Duration.ofMinutes(1));
        boolean carried = report("After", after) > 0.99 * RATE;
        boolean predicted = compare(
                Slackline.evaluate(sized, ResultFiles.readPlacement(Path.of("planned.json"), sized.timing()))
                        .instances(),
                after);
        // A wrong count fails the job.
        boolean exact = Job.read(rest, id).equals(job)
                && rest.get(job.path() + "/exceptions")
                        .get("exceptionHistory")
                        .list("entries")
                        .isEmpty();
        System.out.printf(
                "%nCarries the offered rate: %s. Within 20%%: %s. Counts are exact: %s.%n", carried, predicted, exact);
        return carried && predicted && exact;
    }

    /** Prints it too. NaN until the source has reported since its restart. */
    private double backlog(Job job) {
        Totals source = Totals.read(rest, job, job.vertices().get(0));
        double backlog = source.subtasks().get(0).complete() ? source.source().backlog() : Double.NaN;
        System.out.printf(Locale.ROOT, "%.0f ", backlog);
        return backlog;
    }

    private JobWindow watch(String id, Duration window) {
        Job job = Job.read(rest, id);
        Sampler sampler = new Sampler(rest, List.of(job), REFRESH, window);
        Sample first = sampler.first();
        return new JobWindow(job, job.name(), first, sampler.after(first));
    }

    /** Returns the records a second that the source put out. */
    private static double report(String when, JobWindow window) {
        Activity source = window.vertices().iterator().next().activities.get(0);
        System.out.printf(
                Locale.ROOT,
                "%n%s: at parallelism %s it takes %.0f of %d records a second, and the source is back-pressured %.0f%% of the time.%n",
                when,
                window.job.widths(),
                source.out() / source.seconds(),
                RATE,
                100 * source.backPressured() / source.seconds());
        return source.out() / source.seconds();
    }

    private static boolean compare(List<InstanceResult> planned, JobWindow after) {
        System.out.printf(
                "%n| Vertex | Mean busy share: planned | measured | Busiest subtask: planned | measured |%n|---|--:|--:|--:|--:|%n");
        boolean close = true;
        for (VertexWindow vertex : after.vertices()) {
            DoubleSummaryStatistics plan = planned.stream()
                    .filter(row -> row.instance().operator().equals(vertex.operator))
                    .mapToDouble(InstanceResult::fill)
                    .summaryStatistics();
            DoubleSummaryStatistics seen = vertex.activities.stream()
                    .mapToDouble(activity -> activity.busy() / activity.seconds())
                    .summaryStatistics();
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.3f | %.3f | %.3f | %.3f |%n",
                    vertex.operator,
                    plan.getAverage(),
                    seen.getAverage(),
                    plan.getMax(),
                    seen.getMax());
            close &= Math.abs(plan.getAverage() / seen.getAverage() - 1) <= MOST_ERROR
                    && Math.abs(plan.getMax() / seen.getMax() - 1) <= MOST_ERROR;
        }
        return close;
    }

    private void haveTaskManagers(int count) throws IOException {
        for (; taskManagers < count; taskManagers++) {
            start("org.apache.flink.runtime.taskexecutor.TaskManagerRunner", "taskmanager-" + taskManagers);
        }
        await("the TaskManagers", () -> new TaskManagers(rest).ids().size() >= count);
    }

    /** The script's namespace ends the process. */
    private static void start(String mainClass, String name) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(JAVA, "-Xmx400m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.io.tmpdir=tmp"));
        List.of("lang", "net", "nio", "util")
                .forEach(part -> command.add("--add-opens=java.base/java." + part + "=ALL-UNNAMED"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass, "--configDir", "."));
        new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(new File(name + ".log"))
                .start();
    }

    private static void slackline(String arguments) throws IOException, InterruptedException {
        System.out.printf("%n$ slackline %s%n", arguments);
        List<String> command = new ArrayList<>(List.of(JAVA, "-jar", "slackline.jar"));
        command.addAll(List.of(arguments.split(" ")));
        int exit = new ProcessBuilder(command).inheritIO().start().waitFor();
        if (exit != 0) {
            throw new IllegalStateException("the command exited with " + exit);
        }
    }

    private static void await(String what, BooleanSupplier condition) {
        Wait wait = new Wait(Duration.ofMinutes(4));
        String reason = "";
        while (!wait.isOver()) {
            try {
                if (condition.getAsBoolean()) {
                    return;
                }
            } catch (InvalidInputException notYet) {
                reason = ": " + notYet.getMessage();
            }
            Wait.pause(Duration.ofSeconds(3));
        }
        throw new IllegalStateException("gave up waiting for " + what + reason);
    }
}
