package dev.slackline.simulator.engine;

/**
 * A first-in, first-out queue of tuples, 16 bytes each. A tuple is two numbers: the time at which its ancestor came from
 * outside, and its weight, the part of that ancestor which it stands for.
 *
 * <p>Most tuples find their queue empty, so the first has fields of its own, and only those behind it touch the ring.
 */
final class TupleQueue {
    private double firstCreatedAt;
    private double firstWeight;
    private double[] ring = {};
    private int head;
    private int size;

    int size() {
        return size;
    }

    double firstCreatedAt() {
        return firstCreatedAt;
    }

    double firstWeight() {
        return firstWeight;
    }

    void add(double createdAt, double weight) {
        if (size++ == 0) {
            firstCreatedAt = createdAt;
            firstWeight = weight;
            return;
        }
        int used = 2 * (size - 2);
        if (used == ring.length) {
            grow();
        }
        int tail = (head + used) & (ring.length - 1);
        ring[tail] = createdAt;
        ring[tail + 1] = weight;
    }

    void removeFirst() {
        if (--size > 0) {
            firstCreatedAt = ring[head];
            firstWeight = ring[head + 1];
            head = size == 1 ? 0 : (head + 2) & (ring.length - 1);
        }
    }

    void clear() {
        size = 0;
    }

    private void grow() {
        double[] larger = new double[Math.max(8, 2 * ring.length)];
        System.arraycopy(ring, head, larger, 0, ring.length - head);
        System.arraycopy(ring, 0, larger, ring.length - head, head);
        ring = larger;
        head = 0;
    }
}
