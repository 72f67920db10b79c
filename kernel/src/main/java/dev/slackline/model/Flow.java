package dev.slackline.model;

import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.TopologicalSort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Follows the tuples of one application from its sources on, which finds its cycles and each operator's rate. Operators
 * and streams are known by their positions. Linear in both, and without recursion.
 */
final class Flow {
    private static final int NONE = -1;
    private static final int MOST_LISTED = 40;

    private final Application application;
    private final int[] sender;
    private final int[] receiver;

    /** Tuples a second into all instances of each operator. */
    private final double[] rates;

    private final double[] arriving;

    /**
     * Takes an application whose streams name only the operators in {@code positions}.
     *
     * @param inputs by id, the rates of some operators, in place of what reaches them
     */
    Flow(Application application, Map<String, Integer> positions, Map<String, Double> inputs) {
        this.application = application;
        List<Stream> streams = application.streams();
        sender = new int[streams.size()];
        receiver = new int[streams.size()];
        for (int s = 0; s < streams.size(); s++) {
            sender[s] = Objects.requireNonNull(positions.get(streams.get(s).from()));
            receiver[s] = Objects.requireNonNull(positions.get(streams.get(s).to()));
        }
        rates = new double[positions.size()];
        for (int operator = 0; operator < rates.length; operator++) {
            rates[operator] = application.operators().get(operator).rate();
        }
        arriving = new double[rates.length];
        propagate(inputs);
    }

    /** Tuples a second into all instances of an operator. */
    double operatorRate(int operator) {
        return rates[operator];
    }

    /** Tuples a second that an operator's own rate and its streams bring, whether or not its input is given. */
    double arriving(int operator) {
        return arriving[operator];
    }

    /** Tuples a second on all edges of a stream. */
    double streamRate(int s) {
        Stream stream = application.streams().get(s);
        int copies = stream.grouping() == Grouping.ALL ? operator(receiver[s]).parallelism() : 1;
        return rates[sender[s]] * operator(sender[s]).selectivity() * stream.share() * copies;
    }

    /** The instances that a stream touches: its senders and its receivers. */
    int ends(int s) {
        return operator(sender[s]).parallelism() + operator(receiver[s]).parallelism();
    }

    private Operator operator(int position) {
        return application.operators().get(position);
    }

    private void propagate(Map<String, Double> inputs) {
        int[] from = new int[sender.length];
        Arrays.setAll(from, s -> application.streams().get(s).feedback() ? rates.length : sender[s]);
        TopologicalSort sort = TopologicalSort.of(rates.length, from, receiver);
        Buckets streams = new Buckets(from, rates.length + 1);
        for (int next = 0; next < sort.readyCount; next++) {
            int operator = sort.ready[next];
            arriving[operator] = rates[operator];
            rates[operator] = inputs.getOrDefault(operator(operator).id(), rates[operator]);
            Magnitudes.check(application, operator(operator), "the rate that reaches it", rates[operator]);
            for (int k = streams.first[operator]; k < streams.first[operator + 1]; k++) {
                rates[receiver[streams.items[k]]] += streamRate(streams.items[k]);
            }
        }
        if (sort.readyCount < rates.length) {
            throw refuse(findCycle(sort.waiting));
        }
    }

    /** Each operator that still waits does so for another that waits, so walking upstream must come round. */
    private List<Integer> findCycle(int[] waitsFor) {
        int[] awaited = new int[rates.length];
        int operator = NONE;
        for (int s = sender.length - 1; s >= 0; s--) {
            if (waitsFor[sender[s]] > 0 && !application.streams().get(s).feedback()) {
                awaited[receiver[s]] = s;
                operator = sender[s];
            }
        }
        boolean[] visited = new boolean[rates.length];
        while (!visited[operator]) {
            visited[operator] = true;
            operator = sender[awaited[operator]];
        }
        List<Integer> cycle = new ArrayList<>();
        int at = operator;
        do {
            cycle.add(awaited[at]);
            at = sender[awaited[at]];
        } while (at != operator);
        Collections.reverse(cycle);
        // The stream declared last is the likeliest to be the feedback, so it closes the cycle.
        Collections.rotate(cycle, cycle.size() - 1 - cycle.indexOf(Collections.max(cycle)));
        return cycle;
    }

    private InvalidInputException refuse(List<Integer> cycle) {
        Stream closing = application.streams().get(cycle.get(cycle.size() - 1));
        StringBuilder path = new StringBuilder();
        for (int s : cycle.subList(0, Math.min(cycle.size(), MOST_LISTED))) {
            path.append(Checks.printable(operator(sender[s]).id())).append(" -> ");
        }
        if (cycle.size() > MOST_LISTED) {
            path.append('(').append(cycle.size() - MOST_LISTED).append(" more) -> ");
        }
        return Checks.refuse(
                application,
                closing,
                "it closes the cycle " + path + Checks.printable(closing.to())
                        + "; remove one of these streams, or mark it as feedback");
    }
}
