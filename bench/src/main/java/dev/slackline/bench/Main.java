package dev.slackline.bench;

import dev.slackline.bench.calls.CallTable;
import dev.slackline.bench.experiment.FleetDay;
import dev.slackline.bench.experiment.ModelStudy;
import dev.slackline.bench.experiment.SizingStudy;
import dev.slackline.bench.experiment.Tuner;
import dev.slackline.bench.headline.Headline;
import dev.slackline.bench.race.FleetSuite;
import dev.slackline.bench.race.Race;
import dev.slackline.bench.reassignment.ReassignmentRace;
import dev.slackline.bench.scaling.RescalingStudy;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** What {@code bench/run} starts: JMH, with the parameters that no annotation can know and with {@link Quality}. */
public final class Main {
    private static final int BAD_USAGE = 2;
    private static final int FAILED = 3;

    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try {
            List<String> rest = Stream.of(arguments).skip(1).toList();
            switch (arguments.length == 0 ? "" : arguments[0]) {
                case "headline" -> printHeadline(new CommandLineOptions(rest.toArray(String[]::new)));
                case "race" -> race(rest);
                case "suite" -> suite(rest);
                case "model-study" -> ModelStudy.run();
                case "day" -> print(FleetDay.markdown(rest));
                case "rescaling" -> rescaling(rest);
                case "sizing" -> print(SizingStudy.markdown(300));
                case "reassignment" -> reassignment(rest);
                case "calls" -> print(CallTable.markdown(rest.isEmpty() ? 7 : Long.parseLong(rest.get(0))));
                case "tune" -> Tuner.run(rest);
                default -> run(arguments);
            }
        } catch (CommandLineOptionException | InvalidInputException e) {
            exit(BAD_USAGE, e.getMessage());
        } catch (NoBenchmarksException e) {
            exit(BAD_USAGE, "no benchmark matches; bench/run -l lists them");
        } catch (RunnerException e) {
            exit(FAILED, e.getMessage());
        }
    }

    private static void run(String[] arguments) throws CommandLineOptionException, IOException, RunnerException {
        CommandLineOptions given = new CommandLineOptions(arguments);
        if (given.shouldHelp()
                || given.shouldList()
                || given.shouldListWithParams()
                || given.shouldListProfilers()
                || given.shouldListResultFormats()) {
            org.openjdk.jmh.Main.main(arguments);
        } else {
            new Runner(completed(given)).run();
        }
    }

    private static void printHeadline(CommandLineOptions given) throws CommandLineOptionException, RunnerException {
        if (given.getParameter("problem").hasValue() || given.getIncludes().size() > 1) {
            throw new CommandLineOptionException(
                    "usage: bench/run headline [FILE] [JMH options other than -p problem]");
        }
        List<String> files = given.getIncludes();
        files.forEach(Problems::load);
        print(files.isEmpty() ? Headline.ofGenerated(given) : Headline.ofFile(files.get(0), given));
    }

    private static void race(List<String> arguments) {
        if (arguments.size() < 2) {
            throw new InvalidInputException("race", "usage: bench/run race PROBLEM latency|power [ALGORITHM...]");
        }
        print(new Race(arguments.get(0), arguments.get(1), Race.SEEDS, Race.LIMIT)
                .run(arguments.subList(2, arguments.size())));
    }

    private static void rescaling(List<String> arguments) throws IOException {
        if (arguments.size() > 1) {
            throw new InvalidInputException("rescaling", "usage: bench/run rescaling [FOLDER]");
        }
        print(
                arguments.isEmpty()
                        ? RescalingStudy.ofSyntheticProfiles()
                        : RescalingStudy.ofFolder(Path.of(arguments.get(0))));
    }

    private static void reassignment(List<String> arguments) throws IOException {
        if (arguments.size() != 1) {
            throw new InvalidInputException("reassignment", "usage: bench/run reassignment FOLDER");
        }
        print(ReassignmentRace.markdown(Path.of(arguments.get(0)), Race.LIMIT));
    }

    private static void suite(List<String> arguments) throws IOException {
        String action = arguments.isEmpty() ? "abc" : arguments.get(0);
        if (arguments.size() <= 1 && !action.equals("renew") && !action.equals("write")) {
            print(new FleetSuite().measure(action));
        } else if (action.equals("renew") && arguments.size() == 2) {
            new FleetSuite().renew(arguments.get(1), Race.LIMIT);
        } else if (action.equals("write") && arguments.size() == 2) {
            new FleetSuite().write(Path.of(arguments.get(1)));
        } else {
            throw new InvalidInputException(
                    "suite", "usage: bench/run suite [ALGORITHM | renew ALGORITHM | write FOLDER]");
        }
    }

    private static void print(String markdown) {
        new PrintStream(System.out, true, StandardCharsets.UTF_8).print(markdown);
    }

    /** Refuses a bad problem or algorithm here, once, rather than in every fork. */
    static Options completed(Options given) {
        ChainedOptionsBuilder options = new OptionsBuilder().parent(given).addProfiler(Quality.class);
        given.getParameter("problem").orElse(List.of()).forEach(Problems::load);
        if (given.getParameter("algorithm").hasValue()) {
            given.getParameter("algorithm")
                    .get()
                    .forEach(name -> Contenders.choose(name, dev.slackline.Options.iterations(0)));
        } else {
            options.param("algorithm", Contenders.names().toArray(String[]::new));
        }
        if (!given.getParameter("colonyThreads").hasValue()) {
            options.param(
                    "colonyThreads",
                    IntStream.rangeClosed(1, Runtime.getRuntime().availableProcessors())
                            .mapToObj(Integer::toString)
                            .toArray(String[]::new));
        }
        return options.build();
    }

    private static void exit(int code, @Nullable String message) {
        System.err.println("bench: " + message);
        System.exit(code);
    }
}
