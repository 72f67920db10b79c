package dev.slackline.internal.util;

import java.util.Arrays;

/** The vertices on each node, as linked lists in no particular order. Iterate with {@link #first} and {@link #next}. */
public final class Residents {
    public static final int END = -1;

    private final int[] first;
    private final int[] count;
    private final int[] next;
    private final int[] previous;

    public Residents(int vertexCount, int nodeCount) {
        first = new int[nodeCount];
        count = new int[nodeCount];
        next = new int[vertexCount];
        previous = new int[vertexCount];
        Arrays.fill(first, END);
    }

    /** Of a whole placement. */
    public static Residents of(int[] nodeOf, int nodeCount) {
        Residents residents = new Residents(nodeOf.length, nodeCount);
        for (int vertex = 0; vertex < nodeOf.length; vertex++) {
            residents.add(vertex, nodeOf[vertex]);
        }
        return residents;
    }

    public int first(int node) {
        return first[node];
    }

    public int next(int vertex) {
        return next[vertex];
    }

    public int count(int node) {
        return count[node];
    }

    /** The vertex so many places down a node's list. */
    public int at(int node, int index) {
        int vertex = first[node];
        for (int skipped = 0; skipped < index; skipped++) {
            vertex = next[vertex];
        }
        return vertex;
    }

    /** The vertices on a node, ascending. */
    public int[] sorted(int node) {
        int[] held = new int[count[node]];
        for (int at = 0, vertex = first[node]; vertex != END; vertex = next[vertex]) {
            held[at++] = vertex;
        }
        Arrays.sort(held);
        return held;
    }

    public void add(int vertex, int node) {
        next[vertex] = first[node];
        previous[vertex] = END;
        if (first[node] != END) {
            previous[first[node]] = vertex;
        }
        first[node] = vertex;
        count[node]++;
    }

    public void remove(int vertex, int node) {
        if (previous[vertex] == END) {
            first[node] = next[vertex];
        } else {
            next[previous[vertex]] = next[vertex];
        }
        if (next[vertex] != END) {
            previous[next[vertex]] = previous[vertex];
        }
        count[node]--;
    }

    public void clear() {
        Arrays.fill(first, END);
        Arrays.fill(count, 0);
    }
}
