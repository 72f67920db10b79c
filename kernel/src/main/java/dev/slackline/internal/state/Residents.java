package dev.slackline.internal.state;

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
