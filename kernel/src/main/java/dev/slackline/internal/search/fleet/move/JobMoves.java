package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.problem.Ruin;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.state.Assignment;
import dev.slackline.internal.search.fleet.state.IndexedSet;
import dev.slackline.internal.search.fleet.state.OpenNodes;
import dev.slackline.internal.search.fleet.state.SearchState;
import dev.slackline.internal.search.fleet.state.Territory;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Ruin and recreate: takes some units off their nodes, and inserts them again job by job. Commits nothing. */
public final class JobMoves {
    /** A larger job, or node, is ruined only in part, so that one move stays well under a millisecond. */
    private static final int MOST_VERTICES = 1024;

    private static final int MOST_JOBS_OF_A_RACK = 6;
    private static final int MOST_NODES = 4;

    static final int NO_JOB = -1;

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final Graph graph;
    private final Territory territory;
    private final OpenNodes open;
    private final Rng rng;
    private final GreedyInsertion insertion;
    private final int[] rackOf;

    /** The jobs that have lost something, in the order of their insertion, and the rack that each goes to. */
    private final IndexedSet ruined;

    private final int[] rackOfJob;
    private int inserted;

    /** Each unit that is to be inserted, beside the node that it had. */
    private final IntArrayList removed = new IntArrayList();

    private final IntArrayList ofJob = new IntArrayList();

    /** Nodes that the move has made room on. */
    private final IntArrayList cleared = new IntArrayList();

    public JobMoves(SearchState state, Territory territory, Rng rng) {
        this.state = state;
        this.territory = territory;
        this.rng = rng;
        assignment = state.assignment;
        units = state.units;
        graph = units.graph;
        open = territory.open;
        rackOf = graph.network.rackOf;
        insertion = new GreedyInsertion(state, open, rng, false);
        ruined = new IndexedSet(graph.applicationCount);
        rackOfJob = new int[graph.applicationCount];
    }

    /** Makes a move around a vertex. */
    public void make(Ruin ruin, int vertex) {
        ruin(ruin, vertex);
        recreate();
    }

    /** Takes a vertex's job, or a part of it, and some others off their nodes. Returns the job that is to be inserted first. */
    int ruin(Ruin ruin, int vertex) {
        int job = graph.applicationOf[vertex];
        int home = assignment.nodeOf[vertex];
        switch (ruin) {
            case JOB -> removeJob(job, rackOf[target(home)]);
            case JOBS -> {
                int target = target(home);
                removeJob(job, rackOf[target]);
                for (int others = 1 + rng.below(3); others > 0; others--) {
                    removeJobAt(target, rng.below(2) == 0 ? rackOf[home] : rackOf[target]);
                    target = rng.below(2) == 0 ? target : open.pick(rackOf[target], rng);
                }
            }
            case JOB_AND_NODES -> {
                int target = target(home);
                removeJob(job, rackOf[target]);
                removeNode(target, rackOf[home]);
                double size = Math.min(MOST_NODES, assignment.rows.weights.size[job]);
                for (int more = (int) (rng.fraction() * (size + 1.2)); more > 0; more--) {
                    removeNode(larger(rackOf[target]), rackOf[home]);
                }
            }
            case LANES -> removeLanes(vertex);
            case NODES -> {
                removeNode(home, rackOf[home]);
                for (int more = 1 + rng.below(2); more > 0; more--) {
                    removeNode(rng.below(2) == 0 ? partnerNode(job, home) : open.pick(rackOf[home], rng), rackOf[home]);
                }
                shuffleJobs();
            }
            case RACK -> {
                int rack = rackOf[open.pick(rng)];
                removeJob(job, rack);
                for (int others = MOST_JOBS_OF_A_RACK; others > 0; others--) {
                    removeJobAt(open.pick(rack, rng), rng.below(2) == 0 ? rack : rackOf[home]);
                }
                shuffleJobs();
            }
        }
        return ruined.isEmpty() ? NO_JOB : ruined.get(0);
    }

    /** Takes everything off a node, for {@link #recreate}. A job that it held alone goes to any rack. */
    void evacuate(int node) {
        removeNode(node, rackOf[open.pick(rng)]);
    }

    /** Has {@link #recreate} try a node for every job. */
    void offer(int node) {
        cleared.add(node);
    }

    void recreate() {
        while (hasJobsLeft()) {
            insertNextJob();
        }
        forget();
    }

    boolean hasJobsLeft() {
        return inserted < ruined.size();
    }

    /** Inserts what one of the ruined jobs has lost. */
    void insertNextJob() {
        int job = ruined.get(inserted++);
        ofJob.clear();
        for (int at = 0; at < cleared.size(); at++) {
            hint(cleared.getInt(at), job);
        }
        for (int at = 0; at < removed.size(); at += 2) {
            if (units.job(removed.getInt(at)) == job) {
                ofJob.add(removed.getInt(at));
                hint(removed.getInt(at + 1), job);
            }
        }
        insertion.rule.draw(rng, state.parameters, assignment.rows.speedPrice, assignment.rows.speed[open.pick(rng)]);
        if (state.latencies.late.contains(job)) {
            insertion.rule.urgency = Math.max(insertion.rule.urgency, rng.fraction());
        }
        insertion.insert(ofJob, rackOfJob[job]);
        assignment.steps += 60 + removed.size() / 2;
    }

    /** Ends the move. If some job is not inserted yet, the caller must roll it back. */
    void forget() {
        inserted = 0;
        ruined.clear();
        removed.clear();
        cleared.clear();
    }

    private void hint(int node, int job) {
        if (rackOf[node] == rackOfJob[job]) {
            insertion.hint(node);
        }
    }

    /** A node that a job may want: in its own rack as often as not. */
    private int target(int home) {
        return larger(rackOf[rng.below(2) == 0 ? home : open.pick(rng)]);
    }

    /** Of two nodes of a rack the faster, where latency counts, or else the larger in a random column. Few jobs gain from a small one. */
    private int larger(int rack) {
        int a = open.pick(rack, rng);
        int b = open.pick(rack, rng);
        int width = units.columns.count;
        if (assignment.rows.weights.perSecond > 0 && assignment.rows.speed[a] != assignment.rows.speed[b]) {
            return assignment.rows.speed[b] > assignment.rows.speed[a] ? b : a;
        }
        int column = rng.below(units.columns.firstTraffic);
        return assignment.limit[b * width + column] > assignment.limit[a * width + column] ? b : a;
    }

    private int partnerNode(int job, int otherwise) {
        int first = graph.firstVertexOf[job];
        int node = assignment.nodeOf[first + rng.below(graph.firstVertexOf[job + 1] - first)];
        return node == Assignment.NOWHERE ? open.pick(rackOf[otherwise], rng) : node;
    }

    private void removeJobAt(int node, int rack) {
        IntArrayList held = assignment.residents[node];
        if (!held.isEmpty()) {
            cleared.add(node);
            removeJob(graph.applicationOf[held.getInt(rng.below(held.size()))], rack);
        }
    }

    /** Its lanes are inserted whole, even if they were split. */
    private void removeJob(int job, int rack) {
        if (!territory.owns(job) || ruined.contains(job)) {
            return;
        }
        int first = graph.firstVertexOf[job];
        int size = graph.firstVertexOf[job + 1] - first;
        if (size > MOST_VERTICES) {
            removeLanes(first + rng.below(size));
            return;
        }
        ruined.add(job);
        rackOfJob[job] = rack;
        Buckets lanes = units.lanesByJob;
        for (int at = lanes.first[job]; at < lanes.first[job + 1]; at++) {
            int lane = lanes.items[at];
            removed.add(lane);
            removed.add(assignment.nodeOfUnit(lane));
            for (int k = units.firstMember[lane]; k < units.firstMember[lane + 1]; k++) {
                if (assignment.nodeOf[units.member[k]] != Assignment.NOWHERE) {
                    state.unassign(assignment.unitAt(units.member[k]));
                }
            }
        }
    }

    /** A job that had no other node may go to the given rack instead. */
    private void removeNode(int node, int otherRack) {
        cleared.add(node);
        IntArrayList held = assignment.residents[node];
        int before = ruined.size();
        int fromHere = removed.size();
        for (int at = held.size() - 1, left = MOST_VERTICES; at >= 0 && left > 0; at = Math.min(at, held.size()) - 1) {
            left -= remove(assignment.unitAt(held.getInt(at))) ? 1 : 0;
        }
        for (int k = before; k < ruined.size(); k++) {
            int job = ruined.get(k);
            int vertices = 0;
            for (int at = fromHere; at < removed.size(); at += 2) {
                vertices += units.job(removed.getInt(at)) == job ? units.length(removed.getInt(at)) : 0;
            }
            if (vertices == graph.firstVertexOf[job + 1] - graph.firstVertexOf[job] && rng.below(2) == 0) {
                rackOfJob[job] = otherRack;
            }
        }
    }

    /** A vertex's unit, some that stand beside it, and some from a node that it may want. */
    private void removeLanes(int vertex) {
        int job = graph.applicationOf[vertex];
        int home = assignment.nodeOf[vertex];
        if (home == Assignment.NOWHERE) {
            return;
        }
        int target = rng.below(2) == 0 ? partnerNode(job, home) : larger(rackOf[home]);
        if (rng.below(8) == 0) {
            remove(vertex);
        } else {
            removeLane(vertex);
        }
        int many = 1 << rng.below(4);
        IntArrayList held = assignment.residents[home];
        for (int more = rng.below(many); more > 0 && !held.isEmpty(); more--) {
            removeLane(held.getInt(rng.below(held.size())));
        }
        held = assignment.residents[target];
        for (int more = rng.below(many + 1); more > 0 && !held.isEmpty(); more--) {
            removeLane(held.getInt(rng.below(held.size())));
        }
        cleared.add(target);
        cleared.add(home);
    }

    /** The parts of a split lane are all removed, and inserted one by one. */
    private void removeLane(int vertex) {
        int lane = units.laneOf[vertex];
        for (int at = units.firstMember[lane]; at < units.firstMember[lane + 1]; at++) {
            if (assignment.nodeOf[units.member[at]] != Assignment.NOWHERE) {
                remove(assignment.unitAt(units.member[at]));
            }
        }
    }

    private boolean remove(int unit) {
        int job = units.job(unit);
        if (!territory.owns(job)) {
            return false;
        }
        int node = assignment.nodeOfUnit(unit);
        if (ruined.add(job)) {
            rackOfJob[job] = rackOf[node];
        }
        removed.add(unit);
        removed.add(node);
        state.unassign(unit);
        return true;
    }

    /** Removing a member puts the last in its place, and adding it again puts it last. */
    private void shuffleJobs() {
        for (int k = ruined.size(); k > 0; k--) {
            int job = ruined.pick(rng);
            ruined.remove(job);
            ruined.add(job);
        }
    }
}
