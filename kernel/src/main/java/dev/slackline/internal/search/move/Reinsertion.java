package dev.slackline.internal.search.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Holds the units that a move has taken off their nodes, and inserts them again job by job. It takes only what its territory
 * owns.
 */
public final class Reinsertion {
    /** A larger job, or node, is taken only in part, so that one move stays well under a millisecond. */
    private static final int MOST_VERTICES = 1024;

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final Graph graph;

    private final Rng rng;
    private final Insertion insertion;

    /** The jobs that have lost something, in the order of their insertion, and the node that each is to be near. */
    private final IndexedSet jobs;

    private final int[] centre;
    private int inserted;

    /** Pairs of a unit that is to be inserted and the node that it had. */
    private final IntArrayList taken = new IntArrayList();

    private final IntArrayList ofJob = new IntArrayList();
    private final IntArrayList offered = new IntArrayList();

    public Reinsertion(SearchState state, Rng rng) {
        this.state = state;

        this.rng = rng;
        assignment = state.assignment;
        units = state.units;
        graph = units.graph;
        insertion = new Insertion(state, rng, false);
        jobs = new IndexedSet(graph.applicationCount);
        centre = new int[graph.applicationCount];
    }

    static boolean takesWhole(Graph graph, int job) {
        return graph.firstVertexOf[job + 1] - graph.firstVertexOf[job] <= MOST_VERTICES;
    }

    /** Has every job try a node, on which the move has made room. */
    void offer(int node) {
        offered.add(node);
    }

    /** A lane that was split is inserted whole, if all of it is taken. */
    void takeJob(int job, int near) {
        if (!takesWhole(graph, job) || !jobs.add(job)) {
            return;
        }
        sendNear(job, near);
        int before = taken.size();
        Buckets lanes = units.lanesByJob;
        for (int at = lanes.first[job]; at < lanes.first[job + 1]; at++) {
            int lane = lanes.items[at];
            int first = taken.size();
            if (takeLane(units.first(lane), true) == units.length(lane)) {
                taken.set(first, lane);
                taken.size(first + 2);
            }
        }
        if (taken.size() == before) {
            jobs.remove(job);
        }
    }

    void sendNear(int job, int node) {
        centre[job] = node;
        offer(node);
    }

    /** Takes the job of a random resident. */
    void takeJobAt(int node, int near) {
        IntArrayList held = assignment.residents[node];
        offer(node);
        if (!held.isEmpty()) {
            takeJob(graph.applicationOf[held.getInt(rng.below(held.size()))], near);
        }
    }

    /** A job that had no other node may go near the given one instead. */
    void takeNode(int node, int elsewhere) {
        offer(node);
        IntArrayList held = assignment.residents[node];
        int firstJob = jobs.size();
        int firstUnit = taken.size();
        for (int at = held.size() - 1, left = MOST_VERTICES; at >= 0 && left > 0; at = Math.min(at, held.size()) - 1) {
            left -= take(assignment.unitAt(held.getInt(at))) ? 1 : 0;
        }
        for (int k = firstJob; k < jobs.size(); k++) {
            int job = jobs.get(k);
            int vertices = 0;
            for (int at = firstUnit; at < taken.size(); at += 2) {
                vertices += units.job(taken.getInt(at)) == job ? units.length(taken.getInt(at)) : 0;
            }
            if (vertices == graph.firstVertexOf[job + 1] - graph.firstVertexOf[job] && rng.below(2) == 0) {
                centre[job] = elsewhere;
            }
        }
    }

    /**
     * Takes a vertex, alone or with its lane, and returns how many it has taken. The parts of a split lane are inserted one
     * by one.
     */
    int takeLane(int vertex, boolean withLane) {
        int lane = withLane ? units.laneOf[vertex] : vertex;
        int count = 0;
        for (int at = units.firstMember[lane]; at < units.firstMember[lane + 1]; at++) {
            if (assignment.nodeOf[units.member[at]] != Assignment.NOWHERE) {
                int unit = withLane ? assignment.unitAt(units.member[at]) : vertex;
                unit = state.territory.owns(unit) ? unit : units.member[at];
                count += take(unit) ? units.length(unit) : 0;
            }
        }
        return count;
    }

    /** Removing a member puts the last in its place, and adding it again puts it last. */
    void shuffleJobs() {
        for (int k = jobs.size(); k > 0; k--) {
            int job = jobs.pick(rng);
            jobs.remove(job);
            jobs.add(job);
        }
    }

    /** The job that is to be inserted next, or -1. */
    int nextJob() {
        return inserted < jobs.size() ? jobs.get(inserted) : -1;
    }

    void insertNextJob() {
        int job = jobs.get(inserted++);
        ofJob.clear();
        for (int at = 0; at < offered.size(); at++) {
            insertion.hint(offered.getInt(at));
        }
        for (int at = 0; at < taken.size(); at += 2) {
            if (units.job(taken.getInt(at)) == job) {
                ofJob.add(taken.getInt(at));
                insertion.hint(taken.getInt(at + 1));
            }
        }
        insertion.rule.draw(assignment.rows, state.latencies.lateness.broken.contains(job), rng);
        insertion.insert(ofJob, centre[job]);
        assignment.steps += 60 + taken.size() / 2;
    }

    void insertAll() {
        while (nextJob() >= 0) {
            insertNextJob();
        }
        forget();
    }

    /** Ends the move. If some job is not inserted yet, the caller must roll it back. */
    void forget() {
        inserted = 0;
        jobs.clear();
        taken.clear();
        offered.clear();
    }

    private boolean take(int unit) {
        int job = units.job(unit);
        if (!state.territory.owns(unit)) {
            return false;
        }
        int node = assignment.nodeOfUnit(unit);

        centre[job] = jobs.add(job) ? node : centre[job];
        taken.add(unit);
        taken.add(node);
        state.unassign(unit);
        return true;
    }
}
