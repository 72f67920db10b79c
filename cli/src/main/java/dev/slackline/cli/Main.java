package dev.slackline.cli;

import dev.slackline.datasets.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** Parses the arguments, runs one subcommand, and turns whatever happens into an exit code. */
@Command(
        name = "slackline",
        description = "Decides which node runs each operator of a stream graph.",
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        footer = "%nExit code: 0 done and feasible, 1 not feasible, 2 bad input or usage, 3 anything else.")
public final class Main {
    private static final List<String> SUBCOMMANDS = List.of(
            "place",
            "evaluate",
            "explain",
            "size",
            "capacity",
            "measure",
            "rescale",
            "compare",
            "simulate",
            "report",
            "convert",
            "generate");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    /** Runs the command and ends the JVM. */
    public static void main(String[] args) {
        // Otherwise picocli loads Groovy, SQL and calendar classes that no flag needs.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        Terminal terminal = Terminal.ofProcess();
        terminal.interruption().runProcess(() -> run(terminal, args));
    }

    static int run(Terminal terminal, String... args) {
        try {
            return Exit.ofAttempt(terminal, () -> dispatch(terminal, args));
        } catch (OutputFailure failure) {
            if (!failure.isBrokenPipe()) {
                terminal.warn(failure);
            }
            return Exit.FAILED;
        }
    }

    private static int dispatch(Terminal terminal, String[] args) {
        Main main = new Main();
        CommandLine parser = new CommandLine(main);
        // Reflecting on a subcommand's flags takes long enough to notice, so only the one that is named pays for it.
        boolean named = args.length > 0 && SUBCOMMANDS.contains(args[0]);
        for (String name : named ? List.of(args[0]) : SUBCOMMANDS) {
            parser.addSubcommand(name, subcommand(name));
        }
        ParseResult parsed = parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, Main::duration)
                .parseArgs(args);
        CommandLine chosen =
                parsed.hasSubcommand() ? parsed.subcommand().commandSpec().commandLine() : parser;
        if (main.version) {
            String version = Main.class.getPackage().getImplementationVersion();
            terminal.print("slackline " + Objects.requireNonNullElse(version, "(not packaged)") + "\n");
            return Exit.DONE;
        }
        if (main.help) {
            terminal.print(chosen.getUsageMessage(Help.Ansi.OFF));
            return Exit.DONE;
        }
        if (!parsed.hasSubcommand()) {
            throw new ParameterException(parser, "name a command: " + String.join(", ", SUBCOMMANDS));
        }
        terminal.files().noteArguments(List.of(args));
        return chosen.<Subcommand>getCommand().run(terminal);
    }

    private static Subcommand subcommand(String name) {
        return switch (name) {
            case "place" -> new PlaceCommand();
            case "evaluate" -> new EvaluateCommand();
            case "explain" -> new ExplainCommand();
            case "size" -> new SizeCommand();
            case "capacity" -> new CapacityCommand();
            case "measure" -> new MeasureCommand();
            case "rescale" -> new RescaleCommand();
            case "compare" -> new CompareCommand();
            case "simulate" -> new SimulateCommand();
            case "report" -> new ReportCommand();
            case "convert" -> new ConvertCommand();
            case "generate" -> new GenerateCommand();
            default -> throw new AssertionError(name);
        };
    }

    private static Duration duration(String text) {
        try {
            return Durations.parse(text);
        } catch (IllegalArgumentException refusal) {
            throw new CommandLine.TypeConversionException(refusal.getMessage());
        }
    }
}
