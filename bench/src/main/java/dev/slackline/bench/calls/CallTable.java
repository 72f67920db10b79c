package dev.slackline.bench.calls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs each command in a JVM of its own, and {@link LibraryCalls} in one for each fleet. Every search has one second. */
public final class CallTable {
    /** By its label. They run in the fleet's folder, in this order. */
    private static final List<List<String>> COMMANDS = List.of(
            List.of("`convert`", "convert fleet.json -o converted.json"),
            List.of("`place`", "place fleet.json -o placed.json"),
            List.of("`place --from --drain`", "place fleet.json --from result.json --drain NODE"),
            List.of("`evaluate`", "evaluate fleet.json result.json"),
            List.of("`explain`", "explain fleet.json result.json"),
            List.of("`report`", "report fleet.json result.json -o report.html"),
            List.of("`size`", "size fleet.json --time 1s"),
            List.of("`capacity`", "capacity fleet.json --time 1s"),
            List.of("`measure`", "measure fleet.json counters.csv -o measured.json"),
            List.of("`compare`", "compare fleet.json --algorithms abc,round-robin"));

    private static final List<Fleet> FLEETS =
            List.of(new Fleet(250, 256), new Fleet(25_000, 256), new Fleet(250_000, 2560));

    private final Path launcher =
            Path.of(System.getProperty("checkout", "."), "slackline").toAbsolutePath();
    private final Map<String, List<String>> rows = new LinkedHashMap<>();

    private record Fleet(int instances, int heapMegabytes) {}

    private record Usage(double seconds, long megabytes) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, seconds < 0.1 ? "%.3f (%d)" : "%.2f (%d)", seconds, megabytes);
        }
    }

    private CallTable() {}

    /** A cell is seconds, and megabytes at the peak: resident for a command, on Linux, and of the heap for a call. */
    public static String markdown(long seed) throws IOException, InterruptedException {
        CallTable table = new CallTable();
        for (Fleet fleet : FLEETS) {
            Path folder = Files.createTempDirectory("slackline-calls");
            try {
                table.addColumn(fleet, seed, folder);
            } finally {
                try (Stream<Path> files = Files.walk(folder)) {
                    files.sorted(Comparator.reverseOrder())
                            .forEach(file -> file.toFile().delete());
                }
            }
        }
        StringBuilder text = new StringBuilder("| Instances, heap |");
        FLEETS.forEach(fleet ->
                text.append(String.format(Locale.ROOT, " %,d, %,d MB |", fleet.instances, fleet.heapMegabytes)));
        text.append("\n|---|").append("--:|".repeat(FLEETS.size())).append('\n');
        table.rows.forEach((label, cells) -> text.append("| " + label + " | " + String.join(" | ", cells) + " |\n"));
        return text.toString();
    }

    private void addColumn(Fleet fleet, long seed, Path folder) throws IOException, InterruptedException {
        // The first launch may build the command.
        command(fleet, folder, "--version");
        add(
                "`generate`",
                command(
                        fleet,
                        folder,
                        "generate fleet --vertices " + fleet.instances + " --seed " + seed + " -o fleet.json"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String heap = "-Xmx" + fleet.heapMegabytes + "m";
        run(
                new ProcessBuilder(
                        java,
                        heap,
                        "-cp",
                        System.getProperty("java.class.path"),
                        LibraryCalls.class.getName(),
                        folder.toString()),
                folder);
        List<String> calls = Files.readAllLines(folder.resolve("out.txt"), UTF_8);
        for (List<String> command : COMMANDS) {
            add(command.get(0), command(fleet, folder, command.get(1).replace("NODE", calls.get(0))));
        }
        // The simulated time shrinks as the fleet grows, which keeps the events at some millions.
        Usage simulation = command(
                fleet, folder, "simulate fleet.json result.json --json --duration " + 500_000 / fleet.instances + "ms");
        Matcher events = Pattern.compile("\"events\":(\\d+)").matcher(Files.readString(folder.resolve("out.txt")));
        double millions = events.results()
                        .mapToDouble(count -> Double.parseDouble(count.group(1)))
                        .sum()
                / 1e6;
        add("`simulate`, for a million events", new Usage(simulation.seconds / millions, simulation.megabytes));
        for (String call : calls.subList(1, calls.size())) {
            String[] cells = call.split("\t", -1);
            add("`" + cells[0] + "`", new Usage(Double.parseDouble(cells[1]), Long.parseLong(cells[2])));
        }
    }

    private void add(String label, Usage usage) {
        rows.computeIfAbsent(label, unused -> new ArrayList<>()).add(usage.toString());
    }

    private Usage command(Fleet fleet, Path folder, String arguments) throws IOException, InterruptedException {
        ProcessBuilder command =
                new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments.split(" ", -1)))
                        .toList());
        command.environment().put("JAVA_OPTS", "-Xmx" + fleet.heapMegabytes + "m");
        return run(command.directory(folder.toFile()), folder);
    }

    private static Usage run(ProcessBuilder command, Path folder) throws IOException, InterruptedException {
        Path errors = folder.resolve("errors.txt");
        long began = System.nanoTime();
        Process process = command.redirectOutput(folder.resolve("out.txt").toFile())
                .redirectError(errors.toFile())
                .start();
        long kilobytes = 0;
        while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
            kilobytes = Math.max(kilobytes, residentPeak(process));
        }
        if (process.exitValue() != 0) {
            throw new IOException(
                    command.command() + " ended with " + process.exitValue() + ": " + Files.readString(errors));
        }
        return new Usage((double) (System.nanoTime() - began) / 1e9, kilobytes / 1024);
    }

    /** In kilobytes; 0 once it has ended, or where there is no {@code /proc}. */
    private static long residentPeak(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status"), UTF_8).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}
