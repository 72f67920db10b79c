package dev.slackline.model;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Merges applications into one, as Pa-Stream does. Operator {@code count} of application {@code words} becomes
 * {@code words.count}. The whole has the highest priority of its parts. Thread-safe.
 */
public final class Applications {
    private Applications() {}

    /**
     * Feeds one application from another: a new stream runs from each sink of the first to each source of the second,
     * whose own {@code rate} it replaces. The most latency is the sum of both, if both have one, and the least throughput
     * is that of the first.
     *
     * @param joint sets the fields of each new stream, such as its size
     * @throws InvalidInputException if two operators would get the same id
     */
    public static Application inSeries(
            String id, Application first, Application second, Consumer<Stream.Builder> joint) {
        Application.Builder merged = Application.builder(id).priority(Math.max(first.priority(), second.priority()));
        List<String> sources = ends(second, Stream::to);
        copy(first, Set.of(), merged);
        copy(second, new HashSet<>(sources), merged);
        for (String sink : ends(first, Stream::from)) {
            sources.forEach(source -> merged.stream(name(first, sink), name(second, source), joint));
        }
        if (first.maxLatency().isPresent() && second.maxLatency().isPresent()) {
            merged.maxLatency(
                    first.maxLatency().getAsDouble() + second.maxLatency().getAsDouble());
        }
        first.minThroughput().ifPresent(merged::minThroughput);
        return merged.build();
    }

    /**
     * Puts applications side by side, so that the latency is the greatest of theirs rather than the sum. The service level
     * is the strictest of theirs, which keeps them all.
     *
     * @throws InvalidInputException if two operators would get the same id
     */
    public static Application sideBySide(String id, List<Application> applications) {
        Application.Builder merged = Application.builder(id);
        applications.forEach(application -> copy(application, Set.of(), merged));
        applications.stream().mapToInt(Application::priority).max().ifPresent(merged::priority);
        applications.stream()
                .flatMapToDouble(part -> part.maxLatency().stream())
                .min()
                .ifPresent(merged::maxLatency);
        double offered =
                applications.stream().mapToDouble(Applications::offered).sum();
        applications.stream()
                .flatMapToDouble(part -> part.minThroughput().stream().map(least -> least / offered(part) * offered))
                .max()
                .ifPresent(merged::minThroughput);
        return merged.build();
    }

    private static void copy(Application part, Set<String> fedFromInside, Application.Builder merged) {
        for (Operator operator : part.operators()) {
            merged.operator(operator.toBuilder(name(part, operator.id()))
                    .rate(fedFromInside.contains(operator.id()) ? 0 : operator.rate())
                    .build());
        }
        for (Stream stream : part.streams()) {
            merged.stream(stream.toBuilder(name(part, stream.from()), name(part, stream.to()))
                    .build());
        }
        part.together().forEach(group -> merged.together(names(part, group)));
        part.apart().forEach(group -> merged.apart(names(part, group)));
        part.apartRacks().forEach(group -> merged.apartRacks(names(part, group)));
    }

    /** The operators that are at the given end of no stream but feedback. */
    private static List<String> ends(Application application, Function<Stream, String> end) {
        Set<String> inner = new HashSet<>(application.streams().stream()
                .filter(stream -> !stream.feedback())
                .map(end)
                .toList());
        return application.operators().stream()
                .map(Operator::id)
                .filter(id -> !inner.contains(id))
                .toList();
    }

    private static double offered(Application application) {
        return application.operators().stream().mapToDouble(Operator::rate).sum();
    }

    private static List<String> names(Application application, List<String> operators) {
        return operators.stream().map(operator -> name(application, operator)).toList();
    }

    private static String name(Application application, String operator) {
        return application.id() + "." + operator;
    }
}
