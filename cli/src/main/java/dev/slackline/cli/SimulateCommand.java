package dev.slackline.cli;

import dev.slackline.Result;
import dev.slackline.cli.report.SimulationJson;
import dev.slackline.cli.report.SimulationReport;
import dev.slackline.cli.text.ResultTables;
import dev.slackline.cli.text.SimulationTables;
import dev.slackline.cli.text.Units;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.simulator.Scenario;
import dev.slackline.simulator.Simulation;
import dev.slackline.simulator.Simulator;
import dev.slackline.simulator.Trace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Send tuples through a placement, and measure what happens.")
final class SimulateCommand implements Subcommand {
    private static final double TUPLES_OF_A_LONG_RUN = 3e8;

    @Parameters(index = "0", paramLabel = "PROBLEM", description = InputFlags.PROBLEM_HELP)
    Path problemFile;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "RESULT",
            description = "The placement to start from. Default: the controller's own.")
    @Nullable
    Path resultFile;

    @Option(names = "--trace", paramLabel = "CSV", description = "Events in time: rates change, nodes go and come.")
    @Nullable
    Path trace;

    @Option(
            names = {"--controller", "--controllers"},
            split = ",",
            paramLabel = "NAME",
            description = "none (default), round-robin, re-stream, pa-stream or slackline. Several get a run each.")
    List<String> controllers = new ArrayList<>();

    @Option(
            names = "--duration",
            paramLabel = "DURATION",
            description = "Simulated time. Default: 60s, or 60s past the end of a longer trace.")
    @Nullable
    Duration duration;

    @Option(names = "--warm-up", paramLabel = "DURATION", description = "Its first part, not measured. Default: 0s.")
    @Nullable
    Duration warmUp;

    @Option(names = "--seed", paramLabel = "N", description = "Of all chance. Default: 1.")
    long seed = 1;

    @Option(names = "--objective", paramLabel = "LIST", description = "What placing aims for. Default: latency.")
    String objective = "latency";

    @Mixin
    ToleranceFlag tolerance;

    @Option(names = "--restart-time", paramLabel = "DURATION", description = "A moved instance's pause. Default: 1s.")
    @Nullable
    Duration restartTime;

    @Option(
            names = "--control-interval",
            paramLabel = "DURATION",
            description = "How often the controller looks. Default: 1s.")
    @Nullable
    Duration controlInterval;

    @Option(names = "--queue-capacity", paramLabel = "N", description = "Tuples per instance. Default: 1024.")
    @Nullable
    Integer queueCapacity;

    @Option(names = "--json", description = "Print one line for each controller in place of the tables.")
    boolean json;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a report with charts.")
    @Nullable
    Path html;

    @Mixin
    InputFlags input;

    @Override
    public int run(Terminal terminal) {
        input.protect(terminal, problemFile, resultFile, trace);
        Destination page = Destination.of(terminal, html);
        boolean printsPage = html != null && page.isStandardOutput();
        if (json && printsPage) {
            throw new InvalidInputException("--html", "it cannot share standard output with --json");
        }
        List<Scenario> scenarios = scenarios(terminal);
        Problem problem = input.readProblem(terminal, problemFile);
        Placement start = resultFile == null
                ? null
                : InputFlags.readResult(terminal, resultFile, problem).placement();
        warnOfLength(terminal, problem, scenarios.get(0));
        List<Simulation> runs = new ArrayList<>();
        for (Scenario planned : scenarios) {
            Scenario scenario = withProgress(terminal, planned);
            Simulation run = start == null ? Simulator.run(problem, scenario) : Simulator.run(problem, start, scenario);
            Result first = run.initialResult();
            runs.add(run);
            if (json) {
                terminal.print(SimulationJson.of(run) + "\n");
                if (!first.feasible()) {
                    terminal.warn(ResultTables.firstViolation(first));
                }
            }
        }
        SimulationTables tables = new SimulationTables(runs);
        if (!json && !printsPage) {
            terminal.print(tables.toText(InputFlags.nameOf(problemFile)));
        }
        if (html != null) {
            page.write(SimulationReport.of(InputFlags.titleOf(problemFile), runs, tables));
        }
        return Exit.DONE;
    }

    private static void warnOfLength(Terminal terminal, Problem problem, Scenario scenario) {
        double tuples = Simulator.expectedTuples(problem, scenario);
        if (tuples > TUPLES_OF_A_LONG_RUN) {
            terminal.warn("a run has about " + Units.number(tuples)
                    + " tuples, and takes minutes or more; a shorter --duration has fewer");
        }
        if (scenario.eventsAfterTheEnd() > 0) {
            terminal.warn("--duration ends the run before " + Units.count(scenario.eventsAfterTheEnd(), "event")
                    + " of the trace");
        }
    }

    private static Scenario withProgress(Terminal terminal, Scenario scenario) {
        String task = " simulated with controller " + scenario.controller();
        double seconds =
                (double) scenario.duration().toSeconds() + scenario.duration().toNanosPart() / 1e9;
        terminal.progress(Units.percent(0) + task);
        return scenario.toBuilder()
                .listener(slice -> terminal.progress(Units.percent(slice.end() / seconds) + task))
                .build();
    }

    /** One for each controller. What no flag sets keeps the simulator's default. */
    private List<Scenario> scenarios(Terminal terminal) {
        Scenario.Builder scenario = Scenario.builder().seed(seed);
        Optional.ofNullable(duration).ifPresent(scenario::duration);
        Optional.ofNullable(warmUp).ifPresent(scenario::warmUp);
        scenario.objective(tolerance.appliedTo(objective));
        Optional.ofNullable(restartTime).ifPresent(scenario::restartTime);
        Optional.ofNullable(controlInterval).ifPresent(scenario::controlInterval);
        Optional.ofNullable(queueCapacity).ifPresent(scenario::queueCapacity);
        if (trace != null) {
            scenario.trace(
                    InputFlags.isStandardStream(trace)
                            ? Trace.read(terminal.takeInput(), InputFlags.nameOf(trace))
                            : Trace.read(trace));
        }
        return controllers.isEmpty()
                ? List.of(scenario.build())
                : controllers.stream()
                        .distinct()
                        .map(name -> scenario.controller(name.strip()).build())
                        .toList();
    }
}
