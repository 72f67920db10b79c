package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;

/**
 * One pass through a schedule that decides every vertex anew, so as to lower the summed {@link PathWeights} of all paths over
 * arcs and from one vertex to the next on a node. That sum is a smooth surrogate of the latency (log-sum-exp).
 *
 * <p>Every path crosses the frontier of the pass once. The weights of paths up to the frontier are fresh, and those from it on
 * are untouched, so a change at the frontier has an exact price that needs no look beyond it. The vertex at the frontier may let
 * the next on its node go first, go to another node, or swap its whole sequence with that node's. A pass takes
 * time arcs + vertices x nodes, and allocates nothing.
 */
final class ScheduleSweep {
    private static final int NONE = -1;
    private static final int VERTICES_BETWEEN_CHECKS = 1024;
    private static final int NOISE_SAMPLES = 4096;
    /** Letting a vertex go first is priced on more paths than a move is, so it gets a lower temperature. */
    private static final double SWAP_TEMPERATURE_FACTOR = 0.3;

    private final TaskGraph tasks;
    private final PathWeights weights;
    private final FeasibilityCheck limits;
    private final Schedule schedule;
    private final Rng rng;
    private final NodeSequences sequences;
    /** The weight of all paths that end with a vertex behind the frontier, or begin with one ahead of it. */
    private final double[] weight;

    private final boolean[] passed;
    private final int[] nextInSequence;
    private final int[] firstInSequence;
    private final int[] pending;
    /** For the vertex at the frontier: the transfer penalties that it saves on each node, and before each sequence. */
    private final double[] savedIn;

    private final double[] savedOut;
    /** Gumbel variates: the least of the prices, each with one of these added, is a draw from Boltzmann's distribution. */
    private final double[] noise;

    private Arcs inputs;
    private Arcs outputs;
    private double[] inputPenalties = {};
    private double[] outputPenalties = {};

    ScheduleSweep(TaskGraph tasks, PathWeights weights, FeasibilityCheck limits, Schedule schedule, Rng rng) {
        this.tasks = tasks;
        this.weights = weights;
        this.limits = limits;
        this.schedule = schedule;
        this.rng = rng;
        sequences = new NodeSequences(tasks.nodeCount);
        weight = new double[tasks.count];
        passed = new boolean[tasks.count];
        nextInSequence = new int[tasks.count];
        firstInSequence = new int[tasks.nodeCount];
        pending = new int[tasks.count];
        savedIn = new double[tasks.nodeCount];
        savedOut = new double[tasks.nodeCount];
        noise = new double[NOISE_SAMPLES + 2 * tasks.nodeCount];
        Arrays.setAll(noise, sample -> Math.log(rng.exponential() + Double.MIN_NORMAL));
        inputs = tasks.inputs(true);
        outputs = tasks.outputs(true);
    }

    /** Weighs the paths out of every vertex, which must come before each {@link #run}. Returns the weight of all paths. */
    double weigh() {
        inputs = tasks.inputs(schedule.forward);
        outputs = tasks.outputs(schedule.forward);
        inputPenalties = weights.inputPenalties(schedule.forward);
        outputPenalties = weights.inputPenalties(!schedule.forward);
        sequences.clear();
        Arrays.fill(firstInSequence, NONE);
        for (int at = tasks.count - 1; at >= 0; at--) {
            int vertex = schedule.order[at];
            int sequence = schedule.nodeOf[vertex];
            weight[vertex] = weights.factor(vertex, sequence)
                    * (across(outputs, outputPenalties, vertex, sequence) + sequences.ahead[sequence]);
            sequences.ahead[sequence] = weight[vertex];
            nextInSequence[vertex] = firstInSequence[sequence];
            firstInSequence[sequence] = vertex;
        }
        double all = 0;
        for (double ofSequence : sequences.ahead) {
            all += ofSequence;
        }
        return all;
    }

    /**
     * Rewrites the schedule's nodes and order. At temperature 0 the weight of all paths never grows. Returns false, and
     * leaves no valid schedule, if the search is cut short.
     */
    boolean run(double temperature, WorkSlice slice) {
        int[] order = schedule.order;
        System.arraycopy(order, 0, pending, 0, order.length);
        Arrays.fill(passed, false);
        limits.follow(schedule.nodeOf);
        // Invariant: nodeOf holds the node of each vertex behind the frontier, and the sequence of each vertex ahead of
        // it.
        int next = 0;
        for (int at = 0; at < order.length; at++) {
            while (passed[pending[next]]) {
                next++;
            }
            order[at] = firstToGo(pending[next], temperature);
            pass(order[at], temperature);
            if ((at + 1) % VERTICES_BETWEEN_CHECKS == 0 && ScheduleDecoder.isCutShort(slice)) {
                return false;
            }
        }
        return true;
    }

    /** The first vertex of a sequence, or the second if that is ready and is better run first. */
    private int firstToGo(int first, double temperature) {
        int second = nextInSequence[first];
        if (second == NONE || !isReady(second)) {
            return first;
        }
        int sequence = schedule.nodeOf[first];
        int node = sequences.nodeOfSequence[sequence];
        double firstFactor = weights.factor(first, node);
        double secondFactor = weights.factor(second, node);
        double firstIn = across(inputs, inputPenalties, first, node);
        double secondIn = across(inputs, inputPenalties, second, node);
        double firstOut = across(outputs, outputPenalties, first, sequence);
        double secondOut = across(outputs, outputPenalties, second, sequence);
        double rest = weightAfter(second);
        double leading = firstFactor * (firstIn + sequences.behind[node]);
        double asIs = leading * firstOut + secondFactor * (secondIn + leading) * (secondOut + rest);
        double overtaking = secondFactor * (secondIn + sequences.behind[node]);
        double reversed = overtaking * secondOut + firstFactor * (firstIn + overtaking) * (firstOut + rest);
        if (reversed >= asIs * (1 + SWAP_TEMPERATURE_FACTOR * temperature * rng.exponential())) {
            return first;
        }
        reweigh(first, firstFactor * (firstOut + rest));
        reweigh(second, secondFactor * (secondOut + weight[first]));
        nextInSequence[first] = nextInSequence[second];
        nextInSequence[second] = first;
        return second;
    }

    /** Takes the first vertex off its sequence, and puts it behind the frontier on the node of its choice. */
    private void pass(int vertex, double temperature) {
        int[] nodeOf = schedule.nodeOf;
        int sequence = nodeOf[vertex];
        sequences.ahead[sequence] = weightAfter(vertex);
        double in = 0;
        for (int arc = inputs.first[vertex], end = inputs.first[vertex + 1]; arc < end; arc++) {
            int input = inputs.other[arc];
            double penalty = weight[input] * inputPenalties[arc];
            in += weight[input] + penalty;
            savedIn[nodeOf[input]] += penalty;
            sequences.addSaving(nodeOf[input], sequence, -penalty * weight[vertex]);
        }
        double out = 0;
        for (int arc = outputs.first[vertex], end = outputs.first[vertex + 1]; arc < end; arc++) {
            int output = outputs.other[arc];
            double penalty = weight[output] * outputPenalties[arc];
            out += weight[output] + penalty;
            savedOut[nodeOf[output]] += penalty;
        }
        int node = sequences.nodeOfSequence[sequence];
        if (!tasks.colocation.isGrouped(vertex)) {
            limits.put(vertex, NONE);
            node = choose(vertex, node, in, out, temperature);
            limits.put(vertex, node);
        }
        nodeOf[vertex] = node;
        passed[vertex] = true;
        weight[vertex] = weights.factor(vertex, node) * (in - savedIn[node] + sequences.behind[node]);
        sequences.behind[node] = weight[vertex];
        for (int arc = inputs.first[vertex], end = inputs.first[vertex + 1]; arc < end; arc++) {
            savedIn[nodeOf[inputs.other[arc]]] = 0;
        }
        for (int arc = outputs.first[vertex], end = outputs.first[vertex + 1]; arc < end; arc++) {
            int output = outputs.other[arc];
            savedOut[nodeOf[output]] = 0;
            sequences.addSaving(node, nodeOf[output], weight[vertex] * outputPenalties[arc] * weight[output]);
        }
    }

    /** Draws a node for the vertex at the frontier, and swaps sequences if that is part of the choice. */
    private int choose(int vertex, int home, double in, double out, double temperature) {
        int sequence = sequences.sequenceOn[home];
        // A temperature proportional to the vertex's own paths anneals the whole schedule, not only its critical paths.
        double scale = temperature * price(vertex, home, sequence, in, out);
        int swapKind = limits.canBind() ? NONE : tasks.kindOf[home];
        int sample = rng.below(NOISE_SAMPLES);
        int best = home;
        boolean swapping = false;
        double least = Double.POSITIVE_INFINITY;
        for (int node = 0; node < tasks.nodeCount; node++) {
            double alone = price(vertex, node, sequences.sequenceOn[node], in, out) + scale * noise[sample++];
            if (alone < least && limits.hasRoom(vertex, node)) {
                least = alone;
                best = node;
                swapping = false;
            }
            if (tasks.kindOf[node] == swapKind && node != home) {
                double withSequence = price(vertex, node, sequence, in, out)
                        + sequences.priceSwap(home, node)
                        + scale * noise[sample++];
                if (withSequence < least) {
                    least = withSequence;
                    best = node;
                    swapping = true;
                }
            }
        }
        if (swapping) {
            sequences.swap(home, best);
        }
        return best;
    }

    /** The weight that a vertex adds between a node's past and a sequence, given that of its arcs with all transfer penalties. */
    private double price(int vertex, int node, int sequence, double in, double out) {
        double factor = weights.factor(vertex, node);
        double behind = sequences.behind[node];
        double ahead = sequences.ahead[sequence];
        double leaving = out - savedOut[sequence];
        return factor * ((in - savedIn[node]) * (leaving + ahead) + behind * leaving) + (factor - 1) * (behind * ahead);
    }

    /** The weight over a vertex's arcs in one direction, if it is on the given node or sequence. */
    private double across(Arcs arcs, double[] penalties, int vertex, int place) {
        double sum = 0;
        for (int arc = arcs.first[vertex], end = arcs.first[vertex + 1]; arc < end; arc++) {
            int other = arcs.other[arc];
            sum += weight[other] * (1 + penalties[arc] * Arcs.apart(schedule.nodeOf[other], place));
        }
        return sum;
    }

    private void reweigh(int vertex, double value) {
        for (int arc = inputs.first[vertex]; arc < inputs.first[vertex + 1]; arc++) {
            int input = inputs.other[arc];
            double penalty = weight[input] * inputPenalties[arc];
            sequences.addSaving(schedule.nodeOf[input], schedule.nodeOf[vertex], penalty * (value - weight[vertex]));
        }
        weight[vertex] = value;
    }

    private double weightAfter(int vertex) {
        return nextInSequence[vertex] == NONE ? PathWeights.UNIT : weight[nextInSequence[vertex]];
    }

    private boolean isReady(int vertex) {
        for (int arc = inputs.first[vertex]; arc < inputs.first[vertex + 1]; arc++) {
            if (!passed[inputs.other[arc]]) {
                return false;
            }
        }
        return true;
    }
}
