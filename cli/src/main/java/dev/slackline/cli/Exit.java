package dev.slackline.cli;

import dev.slackline.Result;
import dev.slackline.cli.text.Units;
import dev.slackline.model.InvalidInputException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The exit codes, and which of them each outcome gets. */
final class Exit {
    static final int DONE = 0;
    static final int INFEASIBLE = 1;
    static final int BAD_INPUT = 2;
    static final int FAILED = 3;

    private Exit() {}

    static int of(Result result) {
        return result.feasible() ? DONE : INFEASIBLE;
    }

    /** Works on each problem until Ctrl-C, whatever becomes of the others, and returns the highest code. */
    static <T> int ofEach(Terminal terminal, List<T> problems, ToIntFunction<T> work) {
        int highest = DONE;
        for (int index = 0; index < problems.size(); index++) {
            if (index > 0 && terminal.interruption().isRequested()) {
                terminal.warn("interrupted with " + Units.count(problems.size() - index, "problem") + " left");
                return FAILED;
            }
            T problem = problems.get(index);
            highest = Math.max(highest, ofAttempt(terminal, () -> work.applyAsInt(problem)));
        }
        return highest;
    }

    /** Returns the work's own code, or says why it failed. Only lost output is thrown on, as nothing can follow it. */
    static int ofAttempt(Terminal terminal, IntSupplier work) {
        try {
            return work.getAsInt();
        } catch (ParameterException misuse) {
            explain(terminal, misuse);
            return BAD_INPUT;
        } catch (InvalidInputException refusal) {
            terminal.warn(refusal);
            return BAD_INPUT;
        } catch (OutputFailure failure) {
            throw failure;
        } catch (OutOfMemoryError exhausted) {
            terminal.warn("out of memory; allow more, as with JAVA_OPTS=-Xmx8g");
            return FAILED;
        } catch (RuntimeException | Error bug) {
            StringWriter trace = new StringWriter();
            bug.printStackTrace(new PrintWriter(trace));
            terminal.warn("this is a bug; please report it with your input and the lines below");
            trace.toString().lines().forEach(line -> terminal.warn(line.strip()));
            return FAILED;
        }
    }

    private static void explain(Terminal terminal, ParameterException misuse) {
        String message = String.valueOf(misuse.getMessage());
        if (misuse instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            message += "; did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
        }
        terminal.warn(message);
        terminal.warn("see '" + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help'");
    }
}
