package dev.slackline.bench.reassignment;

import dev.slackline.datasets.TextFiles;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One instance, from its files {@code model_NAME.txt} and {@code assignment_NAME.txt}. Arrays of amounts are by resource. */
@SuppressWarnings(
        "ArrayRecordComponent") // The records are never compared, and the scorers index their arrays in hot loops.
final class Challenge {
    final List<Resource> resources;
    final List<Machine> machines;
    final List<Service> services;
    final List<ProcessSpec> processes;
    final List<Balance> balances;
    final long processMoveWeight;
    final long serviceMoveWeight;
    final long machineMoveWeight;

    /** By process: the machine that it starts on. */
    final int[] original;

    /** A transient resource is held on both machines of a move. */
    record Resource(boolean isTransient, long loadWeight) {}

    record Machine(int neighbourhood, int location, long[] capacity, long[] safetyCapacity, long[] moveCostTo) {}

    record Service(int leastLocations, int[] needs) {}

    record ProcessSpec(int service, long[] requirement, long moveCost) {}

    /** Each free unit of the first resource calls for {@code target} free units of the second. */
    record Balance(int first, int second, long target, long weight) {}

    private Challenge(Numbers in, Path assignment) {
        resources = in.list(in.count(), () -> new Resource(in.below(2) == 1, in.next()));
        int width = resources.size();
        int machineCount = in.count();
        machines = in.list(
                machineCount,
                () -> new Machine(
                        in.below(machineCount),
                        in.below(machineCount),
                        in.next(width),
                        in.next(width),
                        in.next(machineCount)));
        int serviceCount = in.count();
        services = in.list(serviceCount, () -> new Service(in.count(), in.below(serviceCount, in.count())));
        processes = in.list(in.count(), () -> new ProcessSpec(in.below(serviceCount), in.next(width), in.next()));
        balances = in.list(in.count(), () -> new Balance(in.below(width), in.below(width), in.next(), in.next()));
        processMoveWeight = in.next();
        serviceMoveWeight = in.next();
        machineMoveWeight = in.next();
        original = read(assignment, numbers -> numbers.below(machineCount, processes.size()));
    }

    static Challenge read(Path folder, String name) {
        return read(
                folder.resolve("model_" + name + ".txt"),
                model -> new Challenge(model, folder.resolve("assignment_" + name + ".txt")));
    }

    private static <T> T read(Path file, Function<Numbers, T> content) {
        return TextFiles.read(file, text -> {
            Numbers numbers = new Numbers(text.lines()
                    .flatMap(line -> Arrays.stream(line.split("\\s+")))
                    .filter(word -> !word.isEmpty())
                    .iterator());
            T read = content.apply(numbers);
            numbers.requireEnd();
            return read;
        });
    }

    /** What the move of a process from its original machine costs, but for the share of its service. */
    long moveCost(int process, int machine) {
        return (machine == original[process]
                        ? 0
                        : processMoveWeight * processes.get(process).moveCost())
                + machineMoveWeight * machines.get(original[process]).moveCostTo()[machine];
    }

    /** The whole numbers of a file, in order. */
    private static final class Numbers {
        private final Iterator<String> words;
        private int position;

        Numbers(Iterator<String> words) {
            this.words = words;
        }

        long next() {
            position++;
            if (!words.hasNext()) {
                throw refusal("the file ends too early");
            }
            String word = words.next();
            if (word.length() > 18 || !word.chars().allMatch(digit -> digit >= '0' && digit <= '9')) {
                throw refusal("this must be a whole number, 0 or more");
            }
            return Long.parseLong(word);
        }

        long[] next(int count) {
            return LongStream.generate(this::next).limit(count).toArray();
        }

        int below(int bound) {
            long number = next();
            if (number >= bound) {
                throw refusal("this must be under " + bound + ", but is " + number);
            }
            return (int) number;
        }

        int[] below(int bound, int count) {
            return IntStream.generate(() -> below(bound)).limit(count).toArray();
        }

        int count() {
            return below(Problem.MAX_INSTANCES);
        }

        <T> List<T> list(int count, Supplier<T> item) {
            return Stream.generate(item).limit(count).toList();
        }

        void requireEnd() {
            position++;
            if (words.hasNext()) {
                throw refusal("the file should end before this");
            }
        }

        private InvalidInputException refusal(String reason) {
            return new InvalidInputException("number " + position, reason);
        }
    }
}
