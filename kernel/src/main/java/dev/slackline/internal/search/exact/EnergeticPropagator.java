package dev.slackline.internal.search.exact;

import static dev.slackline.internal.bound.BestCase.LENIENCE;

import java.util.Arrays;

/**
 * Whether the time that the slots have left can hold the work of the unplaced vertices, in exclusive timing. A slot has
 * the stretch from the first start to the last finish of any that may come, less what its placed vertices must run then.
 */
final class EnergeticPropagator {
    private final Domains domains;
    private final ExpandedProblem problem;
    private final int width;
    private final double[] lead;
    private final double[] time;
    private final double[] speed;

    /** By direction and slot: the least lead of an unplaced vertex, and of a placed one. */
    private final double[][] opens;

    private final double[][] taken;

    /** By slot: the seconds to spare, and the summed time of the vertices that may come. */
    private final double[] spare;

    private final double[] offered;

    /** Scratch: the slots that may have to wait for their first vertex, and the work that each wait would lose. */
    private final int[] waiting;

    private final double[] losses;

    EnergeticPropagator(Domains domains) {
        this.domains = domains;
        problem = domains.problem;
        width = problem.width;
        lead = domains.lead;
        time = domains.time;
        speed = Arrays.stream(problem.slots.node)
                .mapToDouble(node -> domains.problem.graph.nodes.speed[node])
                .toArray();
        opens = new double[2][width];
        taken = new double[2][width];
        spare = new double[width];
        offered = new double[width];
        waiting = new int[width];
        losses = new double[width + problem.vertexCount];
    }

    boolean suffices() {
        double work = measureWindows();
        Arrays.setAll(spare, slot -> offered[slot] == 0 ? 0 : -opens[0][slot] - opens[1][slot]);
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            int slot = domains.slotOf[vertex];
            if (slot != Domains.UNPLACED && Double.isFinite(spare[slot])) {
                int cell = vertex * width + slot;
                double outside = Math.max(opens[0][slot] - lead[cell], opens[1][slot] - lead[domains.mirror + cell]);
                spare[slot] = Math.max(0, spare[slot] - Math.max(0, time[cell] - Math.max(0, outside)));
            }
        }
        double room = 0;
        double usable = 0;
        for (int slot = 0; slot < width; slot++) {
            room += spare[slot] * speed[slot];
            usable += Math.min(spare[slot], offered[slot] * LENIENCE) * speed[slot];
        }
        // With room for twice the work, the waits seldom decide and are not worth their sort.
        return work <= usable && (room >= 2 * work || work <= room - lostToWaiting(0) - lostToWaiting(1));
    }

    /** Returns the work of the unplaced vertices. */
    private double measureWindows() {
        for (int direction = 0; direction < 2; direction++) {
            Arrays.fill(opens[direction], Double.POSITIVE_INFINITY);
            Arrays.fill(taken[direction], Double.POSITIVE_INFINITY);
        }
        Arrays.fill(offered, 0);
        double work = 0;
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            boolean placed = domains.slotOf[vertex] != Domains.UNPLACED;
            double[] early = placed ? taken[0] : opens[0];
            double[] late = placed ? taken[1] : opens[1];
            work += placed ? 0 : problem.best.work[vertex];
            for (int k = 0; k < domains.optionCount[vertex]; k++) {
                int slot = domains.options[vertex * width + k];
                int cell = vertex * width + slot;
                if (time[cell] > 0) {
                    early[slot] = lead[cell] < early[slot] ? lead[cell] : early[slot];
                    late[slot] = lead[domains.mirror + cell] < late[slot] ? lead[domains.mirror + cell] : late[slot];
                    offered[slot] += placed ? 0 : time[cell];
                }
            }
        }
        return work;
    }

    /**
     * The vertex that can start first cannot open every slot. Each of k slots waits for a vertex of its own, or for what
     * is placed there, so together they lose at least the k least of all those waits. Each end counts up to half a slot.
     */
    private double lostToWaiting(int direction) {
        double[] open = opens[direction];
        int slots = 0;
        for (int slot = 0; slot < width; slot++) {
            if (spare[slot] > 0 && taken[direction][slot] > open[slot]) {
                losses[slots] = Math.min(taken[direction][slot] - open[slot], spare[slot] / 2) * speed[slot];
                waiting[slots++] = slot;
            }
        }
        if (slots < 2) {
            return 0;
        }
        int count = slots;
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            double least = Double.POSITIVE_INFINITY;
            for (int k = 0; k < slots && domains.slotOf[vertex] == Domains.UNPLACED; k++) {
                int cell = vertex * width + waiting[k];
                if (time[cell] > 0 && domains.allows(vertex, waiting[k])) {
                    double wait = lead[direction * domains.mirror + cell] - open[waiting[k]];
                    least = Math.min(least, wait * speed[waiting[k]]);
                }
            }
            losses[count] = least;
            count += least < Double.POSITIVE_INFINITY ? 1 : 0;
        }
        Arrays.sort(losses, 0, count);
        double lost = 0;
        for (int k = 0; k < slots; k++) {
            lost += losses[k];
        }
        return lost;
    }
}
