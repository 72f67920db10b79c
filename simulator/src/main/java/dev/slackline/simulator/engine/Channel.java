package dev.slackline.simulator.engine;

import dev.slackline.model.Grouping;
import dev.slackline.model.Stream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stream: how many tuples a sender puts on it, and who gets each. Its size does not grow with the senders. */
final class Channel {
    final double size;
    final boolean feedback;
    private final Grouping grouping;
    private final double tuplesPerInput;
    private final double hotShare;
    private final int senders;
    private final Executor[] receivers;

    /** Set when there is no choice, which spares a look at the array. */
    private final @Nullable Executor onlyReceiver;

    /** Who gets a tuple that is not of the hot key. */
    private final InstanceChoice spread;

    Channel(Stream stream, OperatorRuntime from, OperatorRuntime to) {
        size = stream.size();
        feedback = stream.feedback();
        grouping = stream.grouping();
        tuplesPerInput = from.operator.selectivity() * stream.share();
        hotShare = stream.hotShare();
        senders = from.executors.length;
        receivers = to.executors;
        onlyReceiver = receivers.length == 1 ? receivers[0] : null;
        spread = grouping == Grouping.FIELDS && stream.weights().isEmpty()
                ? to.owners
                : new InstanceChoice(receivers.length, stream.weights());
    }

    /** How many tuples to send for one that was processed. */
    long drawCount(RandomStream random) {
        return random.round(tuplesPerInput) * (grouping == Grouping.ALL ? receivers.length : 1);
    }

    /** The receiver of the next tuple, when {@code left} of those drawn are still to be sent. */
    Executor drawReceiver(int sender, long left, RandomStream random) {
        if (onlyReceiver != null) {
            return onlyReceiver;
        }
        int index = switch (grouping) {
            case SHUFFLE, FIELDS -> hotShare > 0 && random.uniform() < hotShare ? 0 : spread.draw(random);
            case ALL -> (int) (left % receivers.length);
            case GLOBAL -> 0;
            // A retired sender's index is beyond the others'.
            case FORWARD ->
                (int) (((long) (sender % senders) * receivers.length + random.below(receivers.length)) / senders);
        };
        return receivers[index];
    }

    /** Every executor that a sender has an edge to. */
    List<Executor> reachedBy(int sender) {
        List<Executor> all = Arrays.asList(receivers);
        long q = receivers.length;
        return switch (grouping) {
            case SHUFFLE, FIELDS, ALL -> all;
            case GLOBAL -> all.subList(0, 1);
            case FORWARD -> all.subList((int) (sender * q / senders), (int) (((sender + 1) * q - 1) / senders) + 1);
        };
    }
}
