package dev.slackline.simulator.engine;

/**
 * A first-in, first-out ring of tuples, 16 bytes each. A tuple is two numbers: the time at which its ancestor came from
 * outside, and its weight, the part of that ancestor which it stands for.
 */
final class TupleQueue {
    private double[] ring = new double[4];
    private int head;
    private int size;

    int size() {
        return size;
    }

    double firstBirth() {
        return ring[head];
    }

    double firstWeight() {
        return ring[head + 1];
    }

    void add(double birth, double weight) {
        if (2 * size == ring.length) {
            grow();
        }
        int tail = (head + 2 * size++) & (ring.length - 1);
        ring[tail] = birth;
        ring[tail + 1] = weight;
    }

    void removeFirst() {
        head = (head + 2) & (ring.length - 1);
        size--;
    }

    void clear() {
        size = 0;
    }

    private void grow() {
        double[] larger = new double[2 * ring.length];
        System.arraycopy(ring, head, larger, 0, ring.length - head);
        System.arraycopy(ring, 0, larger, ring.length - head, head);
        ring = larger;
        head = 0;
    }
}
