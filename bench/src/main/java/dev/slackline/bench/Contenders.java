package dev.slackline.bench;

import dev.slackline.Heuristic;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a suite's {@code algorithm} parameter: the kernel's name for one, or the name of a {@link Heuristic}'s class. */
public final class Contenders {
    private static final String PACKAGE = Contenders.class.getPackageName() + ".heuristics";

    private Contenders() {}

    /** The kernel's algorithms, and then the heuristics in the package {@code heuristics}. */
    static List<String> names() {
        URI folder = URI.create(Objects.requireNonNull(Contenders.class.getResource("heuristics"))
                .toString());
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            Stream<String> heuristics = files.map(
                            file -> file.getFileName().toString().replace(".class", ""))
                    .filter(name -> !name.contains("$") && find(name).isPresent())
                    .sorted();
            return Stream.concat(Slackline.algorithms().stream(), heuristics).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Options choose(String name, Options options) {
        if (Slackline.algorithms().contains(name)) {
            return options.withAlgorithm(name);
        }
        Class<? extends Heuristic> type =
                find(name).orElseThrow(() -> InvalidInputException.unknown("benchmark", "algorithm", name, names()));
        try {
            return options.withHeuristic(name, type.getConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    name + " must be public, and made by a constructor without arguments", e);
        }
    }

    private static Optional<Class<? extends Heuristic>> find(String name) {
        try {
            Class<?> type = Class.forName(name.contains(".") ? name : PACKAGE + "." + name);
            return Heuristic.class.isAssignableFrom(type)
                    ? Optional.of(type.asSubclass(Heuristic.class))
                    : Optional.empty();
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }
}
