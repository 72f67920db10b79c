package dev.slackline.internal.graph;

import dev.slackline.internal.util.Buckets;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Edges between single vertices, in compressed sparse rows both ways; 56 bytes an edge.
 *
 * <p>Edges are numbered by target: those into v are {@code firstIn[v]} up to {@code firstIn[v + 1]}. The edges out of v
 * are the arcs {@code firstOut[v]} up to {@code firstOut[v + 1]}; an arc repeats its edge's target and size so that a
 * backward pass reads memory in order too.
 */
public final class Edges {
    public final int count;
    public final int[] firstIn;
    public final int[] source;
    public final int[] target;

    /** Bytes per tuple. */
    public final double[] size;

    /** Bytes a second. */
    public final double[] bytes;

    /** The factor of the edge's transfer time in its application's mean latency. */
    public final double[] meanWeight;

    public final int[] firstOut;
    public final int[] arcEdge;
    public final int[] arcTarget;
    public final double[] arcSize;

    /** Tuples a second. */
    public final double[] rate;

    private Edges(Builder list, int vertexCount) {
        count = list.sources.size();
        Buckets byTarget = new Buckets(list.targets.toIntArray(), vertexCount);
        firstIn = byTarget.first;
        source = new int[count];
        target = new int[count];
        size = new double[count];
        rate = new double[count];
        bytes = new double[count];
        meanWeight = new double[count];
        for (int edge = 0; edge < count; edge++) {
            int listed = byTarget.items[edge];
            source[edge] = list.sources.getInt(listed);
            target[edge] = list.targets.getInt(listed);
            size[edge] = list.sizes.getDouble(listed);
            rate[edge] = list.rates.getDouble(listed);
            bytes[edge] = rate[edge] * size[edge];
        }
        Buckets bySource = new Buckets(source, vertexCount);
        firstOut = bySource.first;
        arcEdge = bySource.items;
        arcTarget = new int[count];
        arcSize = new double[count];
        for (int arc = 0; arc < count; arc++) {
            arcTarget[arc] = target[arcEdge[arc]];
            arcSize[arc] = size[arcEdge[arc]];
        }
    }

    static final class Builder {
        private final IntArrayList sources = new IntArrayList();
        private final IntArrayList targets = new IntArrayList();
        private final DoubleArrayList sizes = new DoubleArrayList();
        private final DoubleArrayList rates = new DoubleArrayList();

        void add(int source, int target, double size, double rate) {
            sources.add(source);
            targets.add(target);
            sizes.add(size);
            rates.add(rate);
        }

        Edges build(int vertexCount) {
            return new Edges(this, vertexCount);
        }
    }
}
