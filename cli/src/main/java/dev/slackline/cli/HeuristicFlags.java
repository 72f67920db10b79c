package dev.slackline.cli;

import dev.slackline.Heuristic;
import dev.slackline.Options;
import dev.slackline.Search;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flags that enter users' own heuristics into a comparison. */
final class HeuristicFlags {
    @Option(
            names = "--heuristic",
            paramLabel = "CLASS",
            description = "A Heuristic of your own, with a public constructor without arguments.")
    List<String> classNames = new ArrayList<>();

    @Option(
            names = "--class-path",
            paramLabel = "PATH",
            description = "A jar or folder that holds it. May be repeated.")
    List<Path> classPath = new ArrayList<>();

    /** The shared options with each heuristic, which goes by its class's simple name. */
    List<Options> candidates(Options shared) {
        // The loader stays open, since a heuristic loads further classes while it runs.
        ClassLoader loader = new URLClassLoader(
                classPath.stream().map(HeuristicFlags::urlOf).toArray(URL[]::new), Heuristic.class.getClassLoader());
        Map<String, Options> byName = new LinkedHashMap<>();
        for (String className : new LinkedHashSet<>(classNames)) {
            Heuristic heuristic = create(className, loader);
            String name = heuristic.getClass().getSimpleName();
            if (byName.put(name, shared.withHeuristic(name, search -> run(heuristic, search))) != null) {
                throw new InvalidInputException("--heuristic", "two classes are called " + name);
            }
        }
        return List.copyOf(byName.values());
    }

    /** Its failure is its author's to mend, and must not be reported as ours. */
    private static void run(Heuristic heuristic, Search search) {
        try {
            heuristic.place(search);
        } catch (RuntimeException thrown) {
            String at = Arrays.stream(thrown.getStackTrace())
                    .filter(frame -> !frame.getClassName().startsWith("java."))
                    .findFirst()
                    .map(frame -> " at " + frame)
                    .orElse("");
            throw new InvalidInputException("--heuristic", heuristic.getClass().getName() + " threw " + thrown + at);
        }
    }

    private static URL urlOf(Path entry) {
        try {
            return entry.toRealPath().toUri().toURL();
        } catch (IOException missing) {
            throw new InvalidInputException(entry.toString(), "there is no such jar or folder");
        }
    }

    private static Heuristic create(String name, ClassLoader loader) {
        try {
            if (Class.forName(name, true, loader).getConstructor().newInstance() instanceof Heuristic heuristic) {
                return heuristic;
            }
            throw new InvalidInputException("--heuristic", name + " does not implement " + Heuristic.class.getName());
        } catch (ClassNotFoundException missing) {
            throw new InvalidInputException("--heuristic", "there is no class " + name + " on --class-path");
        } catch (InvocationTargetException thrown) {
            throw new InvalidInputException(
                    "--heuristic", "the constructor of " + name + " threw " + thrown.getCause());
        } catch (ReflectiveOperationException unusable) {
            throw new InvalidInputException("--heuristic", name + " needs a public constructor without arguments");
        } catch (LinkageError unloadable) {
            throw new InvalidInputException("--heuristic", name + " cannot be loaded: " + unloadable);
        }
    }
}
