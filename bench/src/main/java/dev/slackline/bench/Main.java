package dev.slackline.bench;

import dev.slackline.bench.experiment.ModelStudy;
import dev.slackline.bench.experiment.Tuner;
import dev.slackline.bench.headline.Headline;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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

    public static void main(String[] arguments) throws IOException {
        try {
            if (arguments.length > 0 && arguments[0].equals("headline")) {
                printHeadline(new CommandLineOptions(Arrays.copyOfRange(arguments, 1, arguments.length)));
            } else if (List.of(arguments).equals(List.of("model-study"))) {
                ModelStudy.run();
            } else if (arguments.length > 0 && arguments[0].equals("tune")) {
                Tuner.run(List.of(arguments).subList(1, arguments.length));
            } else {
                run(arguments);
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
        PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        out.print(files.isEmpty() ? Headline.ofGenerated(given) : Headline.ofFile(files.get(0), given));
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
