package dev.slackline.simulator.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The engine's data structures against plain collections. */
class StructuresTest {
    private static final class Nothing extends Event {
        @Override
        void happen() {}
    }

    @Property(tries = 50, seed = "1")
    void theAgendaAlwaysShowsItsEarliestEvent(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Nothing> events = Stream.generate(Nothing::new).limit(40).toList();
        EventQueue eventQueue = new EventQueue();
        Map<Event, Double> twin = new HashMap<>();
        for (int step = 0; step < 500; step++) {
            Event event = step % 5 == 0 && !twin.isEmpty() ? eventQueue.first() : events.get(random.nextInt(40));
            if (random.nextInt(3) == 0) {
                eventQueue.cancel(event);
                twin.remove(event);
            } else {
                double time = random.nextInt(100);
                eventQueue.schedule(event, time);
                twin.put(event, time);
            }
            assertEquals(twin.size(), eventQueue.size());
            if (!twin.isEmpty()) {
                assertEquals(Collections.min(twin.values()), eventQueue.firstTime());
                assertEquals(twin.get(eventQueue.first()), eventQueue.firstTime());
            }
        }
    }

    @Property(tries = 50, seed = "2")
    void theQueueKeepsItsOrderAsItGrows(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        TupleQueue queue = new TupleQueue();
        ArrayDeque<Double> twin = new ArrayDeque<>();
        for (int step = 1; step < 500; step++) {
            if (twin.isEmpty() || random.nextInt(5) < 3) {
                queue.add(step, -step);
                twin.add((double) step);
            } else {
                assertEquals(twin.element(), queue.firstCreatedAt());
                assertEquals(-twin.remove(), queue.firstWeight());
                queue.removeFirst();
            }
            assertEquals(twin.size(), queue.size());
        }
    }

    @Property(tries = 50, seed = "3")
    void quantilesAreThoseOfTheSortedValuesAtAnyMagnitude(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double decades = random.nextDouble(300);
        double[] values = random.doubles(200, -1, 1)
                .map(x -> Math.abs(x) < 0.1 ? 0 : Math.pow(10, decades * x))
                .toArray();
        Histogram histogram = new Histogram();
        Arrays.stream(values).forEach(histogram::add);
        Arrays.sort(values);
        for (int rank : new int[] {1, 25, 100, 150, 200}) {
            assertEquals(values[rank - 1], histogram.quantile(rank / 200.0), 0.004 * values[rank - 1]);
        }
    }
}
