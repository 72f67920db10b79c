package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The bytes of all-to-all streams that must cross between bins, which are nodes or racks.
 *
 * <p>A bin that holds the share x of a stream's senders and y of its receivers, by rate, keeps xy of it local. Let all
 * senders take A of some dimension and all receivers B, so that Ax + By ≤ C. For any λ in [0, 1], by Cauchy-Schwarz,
 *
 * <pre>xy ≤ (λx + (1 - λ)y) C / D, where D = (√((1 - λ)A) + √(λB))².</pre>
 *
 * The first factor sums to 1 over the bins, so at most C / D of the stream is local. That is C / (A + B) at λ = B / (A + B).
 * All bins need the same λ, but each kind of bin may use the dimension that it is shortest of.
 *
 * <p>The operators that lanes join to an end count into A or B, as if no lane were cut. Cutting the part p of a lane with the
 * size S behind it adds at most pS to the bins' C in all. That gains at most a known multiple of p, so the bound holds if
 * as many of the lane's bytes are set aside to pay for it. Streams take these bytes greedily, the heaviest first. Skew
 * between an operator's rates and its sizes adds to C likewise, and is taken off the bound.
 *
 * <p>Takes constant time for each stream, beside one pass over the vertices and edges.
 */
final class LocalityBound {
    /** Leaving operators out only weakens the bound, and keeps its time linear. */
    private static final int MOST_MEMBERS = 8;

    private final Graph graph;
    private final VertexSizes sizes;
    private final List<double[]> kindsOfBin;
    private final List<OperatorFlow> flows;
    private final List<List<OperatorFlow>> lanesOf = new ArrayList<>();

    /** By dimension and operator: its size, and how far a bin's sizes fall short of its shares of that, over all bins. */
    private final double[][] size;

    private final double[][] skew;

    /** By operator: the greatest share that one bin holds. */
    private final double[] mostShare;

    /** The stream in hand: its sender, its receiver, and then the operators behind lanes, each after its parent. */
    private final List<Member> members = new ArrayList<>();

    /** @param behind by dimension, its size and that of its descendants */
    @SuppressWarnings("ArrayRecordComponent")
    private record Member(int operator, int parent, OperatorFlow link, double[] behind) {}

    /** Of the stream in hand, {@code remote} must cross, if {@code price[k]} times its bytes are set aside on member k's lane. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Proof(double remote, double[] price) {}

    LocalityBound(Graph graph, VertexSizes sizes) {
        this.graph = graph;
        this.sizes = sizes;
        kindsOfBin = sizes.largestKinds();
        size = new double[sizes.amount.length][graph.operators.count];
        skew = new double[sizes.amount.length][graph.operators.count];
        mostShare = new double[graph.operators.count];
        double[] share = new double[graph.vertexCount];
        for (int operator = 0; operator < graph.operators.count; operator++) {
            measure(operator, share);
            lanesOf.add(new ArrayList<>());
        }
        flows = OperatorFlow.of(graph, share);
        for (OperatorFlow flow : flows) {
            if (!flow.allToAll
                    && Math.max(
                                    lanesOf.get(flow.sender).size(),
                                    lanesOf.get(flow.receiver).size())
                            < MOST_MEMBERS) {
                lanesOf.get(flow.sender).add(flow);
                lanesOf.get(flow.receiver).add(flow);
            }
        }
    }

    /** The least bytes a second that cross, by application. Call it once. */
    double[] byApplication() {
        double[] bytes = new double[graph.applicationCount];
        for (OperatorFlow flow : flows) {
            if (flow.allToAll) {
                bytes[graph.operators.applicationOf[flow.sender]] += leastRemote(flow);
            }
        }
        return bytes;
    }

    /** Each round counts the rest of the stream, or uses up a lane, which the next round then does without. */
    private double leastRemote(OperatorFlow stream) {
        double remote = 0;
        for (int round = 0; round < MOST_MEMBERS && stream.uncounted > 0; round++) {
            gatherMembers(stream);
            Proof proof = bestProof(stream);
            if (proof.remote <= 0) {
                break;
            }
            double bytes = stream.uncounted;
            for (int k = 2; k < members.size(); k++) {
                bytes = Math.min(bytes, members.get(k).link.uncounted / proof.price[k]);
            }
            for (int k = 2; k < members.size(); k++) {
                OperatorFlow lane = members.get(k).link;
                lane.uncounted = lane.uncounted / proof.price[k] > bytes ? lane.uncounted - bytes * proof.price[k] : 0;
            }
            stream.uncounted -= bytes;
            remote += bytes * proof.remote;
        }
        return remote;
    }

    private void gatherMembers(OperatorFlow stream) {
        members.clear();
        addMember(stream.sender, -1, stream);
        addMember(stream.receiver, -1, stream);
        for (int k = 0; k < members.size(); k++) {
            int operator = members.get(k).operator;
            for (OperatorFlow lane : lanesOf.get(operator)) {
                if (lane.uncounted > 0 && members.size() < MOST_MEMBERS) {
                    addMember(lane.otherEnd(operator), k, lane);
                }
            }
        }
        for (int k = members.size() - 1; k >= 2; k--) {
            Member member = members.get(k);
            double[] ofParent = members.get(member.parent).behind;
            Arrays.setAll(ofParent, dimension -> ofParent[dimension] + member.behind[dimension]);
        }
    }

    /** After the dimensions of the sizes, each member has one of its own, in which a bin has room for 1. */
    private void addMember(int operator, int parent, OperatorFlow link) {
        for (Member member : members) {
            if (member.operator == operator) {
                return;
            }
        }
        double[] own = new double[size.length + MOST_MEMBERS];
        for (int dimension = 0; dimension < size.length; dimension++) {
            own[dimension] = size[dimension][operator];
        }
        own[size.length + members.size()] = 1 / mostShare[operator];
        members.add(new Member(operator, parent, link, own));
    }

    /** Tries the λ that is best for each dimension. */
    private Proof bestProof(OperatorFlow stream) {
        double[] senders = members.get(0).behind;
        double[] receivers = members.get(1).behind;
        Proof best = new Proof(0, new double[0]);
        for (int dimension = 0; dimension < size.length + members.size(); dimension++) {
            double both = senders[dimension] + receivers[dimension];
            if (both > (dimension < size.length ? 0 : 1)) {
                Proof proof = prove(stream, receivers[dimension] / both);
                best = proof.remote > best.remote ? proof : best;
            }
        }
        return best;
    }

    private Proof prove(OperatorFlow stream, double lambda) {
        // The greatest λx + (1 - λ)y of a bin, by which anything that is added to its C / D is multiplied.
        double weight = lambda * mostShare[stream.sender] + (1 - lambda) * mostShare[stream.receiver];
        int dimensions = size.length + members.size();
        double[] divisor = new double[dimensions];
        for (int dimension = 0; dimension < dimensions; dimension++) {
            double root = Math.sqrt((1 - lambda) * members.get(0).behind[dimension])
                    + Math.sqrt(lambda * members.get(1).behind[dimension]);
            divisor[dimension] = root * root;
        }
        boolean[] used = new boolean[dimensions];
        double local = 0;
        for (double[] kind : kindsOfBin) {
            int shortest = 0;
            double least = Double.POSITIVE_INFINITY;
            for (int dimension = 0; dimension < dimensions; dimension++) {
                double part = (dimension < kind.length ? kind[dimension] : 1) / divisor[dimension];
                if (part < least) {
                    least = part;
                    shortest = dimension;
                }
            }
            used[shortest] = true;
            local = Math.max(local, least);
        }
        local += mostShare[stream.sender] * stream.skew;
        double[] price = new double[members.size()];
        for (int k = 0; k < members.size(); k++) {
            Member member = members.get(k);
            for (int dimension = 0; dimension < dimensions; dimension++) {
                if (used[dimension]) {
                    price[k] = Math.max(price[k], weight * member.behind[dimension] / divisor[dimension]);
                    local += dimension < skew.length
                            ? weight * skew[dimension][member.operator] / divisor[dimension]
                            : 0;
                }
            }
            local += k < 2 ? 0 : price[k] * member.link.skew;
        }
        return new Proof(1 - local, price);
    }

    /** Fills in an operator's columns, and its vertices' shares of its rate. */
    private void measure(int operator, double[] share) {
        int first = graph.operators.firstVertex[operator];
        int end = graph.operators.firstVertex[operator + 1];
        double rate = sum(graph.rate, first, end);
        for (int vertex = first; vertex < end; vertex++) {
            share[vertex] = rate > 0 ? graph.rate[vertex] / rate : 1.0 / (end - first);
        }
        for (int dimension = 0; dimension < size.length; dimension++) {
            double[] amount = sizes.amount[dimension];
            size[dimension][operator] = sum(amount, first, end);
            for (int vertex = first; vertex < end; vertex++) {
                skew[dimension][operator] += Math.max(0, size[dimension][operator] * share[vertex] - amount[vertex]);
            }
        }
        int together = Math.max(1, sizes.mostInstances(operator));
        mostShare[operator] = 1;
        if (together < end - first) {
            double[] ascending = Arrays.copyOfRange(share, first, end);
            Arrays.sort(ascending);
            mostShare[operator] -= sum(ascending, 0, ascending.length - together);
        }
    }

    private static double sum(double[] values, int first, int end) {
        double sum = 0;
        for (int k = first; k < end; k++) {
            sum += values[k];
        }
        return sum;
    }
}
