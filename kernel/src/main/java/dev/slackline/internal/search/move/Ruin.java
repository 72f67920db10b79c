package dev.slackline.internal.search.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Neighbourhoods;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.search.state.Territory;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Ruin and recreate: takes some units off their nodes, and has a {@link Reinsertion} place them again. */
public final class Ruin implements Move {
    public enum Scope {
        /** A few lanes of one job, and a few of other jobs. */
        LANES,
        /** What one job has of an operator, on a node or in a zone. */
        PART,
        /** One job. */
        JOB,
        /** A job, and a few others that are where it is to go. */
        JOBS,
        /** A job, and whatever is on some nodes that it is to have. */
        JOB_AND_NODES,
        /** All that two or three nodes hold. */
        NODES
    }

    private static final int MOST_NODES = 4;

    /** Sizes are rough, so room counts as enough only from this multiple of a job's on. */
    private static final double SLACK = 1.5;

    /** The chance that a move goes on although the job for which the others make way gains nothing. */
    private static final double GOES_ON = 0.1;

    private final Scope scope;
    private final SearchState state;
    private final Assignment assignment;
    private final Graph graph;
    private final Territory territory;
    private final Reinsertion removed;
    private final Focus focus;
    private final Rng rng;

    public Ruin(Scope scope, SearchState state, Reinsertion removed, Focus focus, Rng rng) {
        this.scope = scope;
        this.state = state;
        this.removed = removed;
        this.focus = focus;
        this.rng = rng;
        assignment = state.assignment;
        graph = assignment.graph;
        territory = state.territory;
    }

    @Override
    public boolean make(double threshold) {
        return makeFor(focus.vertex(scope == Scope.LANES || scope == Scope.PART || scope == Scope.NODES));
    }

    /** Makes the move for the sake of a vertex's job, and mostly gives up as soon as that job is seen to gain nothing. */
    boolean makeFor(int vertex) {
        int job = graph.applicationOf[vertex];
        double before = state.objectiveOf(job);
        remove(vertex);
        if (removed.nextJob() == job && focus.knowsRegrets()) {
            removed.insertNextJob();
            boolean gains = focus.noteResult(job, before);
            if (!gains && scope != Scope.NODES && removed.nextJob() >= 0 && rng.fraction() > GOES_ON) {
                removed.forget();
                return false;
            }
        }
        removed.insertAll();
        return state.hasChanged();
    }

    /** Makes the move around a given vertex, whatever it gains. */
    public void makeAround(int vertex) {
        remove(vertex);
        removed.insertAll();
    }

    private void remove(int vertex) {
        int job = graph.applicationOf[vertex];
        int home = assignment.nodeOf[vertex];
        if (scope == Scope.LANES || (scope != Scope.NODES && !Reinsertion.takesWhole(graph, job))) {
            removeLanes(vertex, home);
            return;
        }
        if (scope == Scope.PART) {
            removePart(vertex, home);
            return;
        }
        if (scope == Scope.NODES) {
            removed.takeNode(home, home);
            for (int more = 1 + rng.below(2); more > 0; more--) {
                removed.takeNode(rng.below(2) == 0 ? nodeOfJob(job, home) : territory.openNear(home, rng), home);
            }
            removed.shuffleJobs();
            return;
        }
        int target =
                rng.below(2) == 0 ? better(vertex, home) : rng.below(2) == 0 ? elsewhere(vertex) : withRoom(vertex);
        removed.takeJob(job, target);
        if (scope == Scope.JOBS) {
            for (int others = 1 + rng.below(3); others > 0; others--) {
                removed.takeJobAt(target, rng.below(2) == 0 ? home : target);
                target = rng.below(2) == 0 ? target : territory.openNear(target, rng);
            }
        } else if (scope == Scope.JOB_AND_NODES) {
            removed.takeNode(target, home);
            double wanted = Math.min(MOST_NODES, state.units.jobSize[job]) * 1.5 * rng.fraction();
            double cleared = assignment.rows.usableSize(target);
            for (int tried = 0; tried < 2 * MOST_NODES && (cleared < wanted || rng.fraction() < 0.2); tried++) {
                int node = better(vertex, target);
                boolean empty = assignment.residents[node].isEmpty();
                removed.takeNode(node, home);
                cleared += empty && tried < MOST_NODES ? 0 : assignment.rows.usableSize(node);
            }
        }
    }

    /** Removes a vertex's lane, a few others from its node, and a few from a target node. */
    private void removeLanes(int vertex, int home) {
        int target = rng.below(2) == 0
                ? nodeOfJob(graph.applicationOf[vertex], home)
                : better(
                        vertex,
                        state.latencies.counts(graph.applicationOf[vertex]) && rng.below(8) > 0
                                ? home
                                : anywhere(vertex));
        removed.takeLane(vertex, rng.below(8) > 0);
        int many = 1 << rng.below(4);
        removeSome(home, rng.below(many));
        removeSome(target, rng.below(many + 1));
        removed.offer(target);
        removed.offer(home);
    }

    /**
     * Removes a job's instances of one operator, node or zone. They lie on equally long paths, so moving only some gains
     * nothing.
     */
    private void removePart(int vertex, int home) {
        int job = graph.applicationOf[vertex];
        int target = rng.below(4) == 0 ? better(vertex, home) : nodeOfJob(job, home);
        int alike = rng.below(4);
        int[] zoneOf = graph.network.zoneOf;
        for (int other = graph.firstVertexOf[job]; other < graph.firstVertexOf[job + 1]; other++) {
            int node = assignment.nodeOf[other];
            boolean taken = node != Assignment.NOWHERE
                    && switch (alike) {
                        case 0 -> node == home;
                        case 1 -> zoneOf[node] == zoneOf[home] && (zoneOf[home] != zoneOf[target] || node == home);
                        default -> graph.operatorOf[other] == graph.operatorOf[vertex];
                    };
            if (taken) {
                removed.takeLane(other, alike < 3);
            }
        }
        removed.sendNear(job, target);
        removeSome(target, rng.below(2) == 0 ? 0 : 1 + rng.below(4));
        removed.offer(home);
    }

    private void removeSome(int node, int count) {
        IntArrayList held = assignment.residents[node];
        for (int k = 0; k < count && !held.isEmpty(); k++) {
            removed.takeLane(held.getInt(rng.below(held.size())), true);
        }
    }

    /** The best of a few nodes from anywhere. */
    private int elsewhere(int vertex) {
        int node = territory.openNear(anywhere(vertex), rng);
        boolean byNeighbours = state.latencies.counts(graph.applicationOf[vertex]) && rng.fraction() < 0.6;
        for (int rivals = 1 + rng.below(4); rivals > 0; rivals--) {
            int rival = territory.openNear(anywhere(vertex), rng);
            int byRoom = byNeighbours ? Double.compare(shareHeldNear(vertex, rival), shareHeldNear(vertex, node)) : 0;
            node = byRoom == 0 ? better(vertex, node, rival) : byRoom > 0 ? rival : node;
        }
        return node;
    }

    /** Of some nodes from anywhere, the first with room for a vertex's job around it, or else the one with most. */
    private int withRoom(int vertex) {
        double[] demand = state.units.jobDemand[graph.applicationOf[vertex]];
        int best = Assignment.NOWHERE;
        double most = -1;
        for (int left = 1 + (1 << rng.below(5)); left > 0 && most < SLACK; left--) {
            int centre = territory.openNear(anywhere(vertex), rng);
            Neighbourhoods.Neighbourhood around = state.units.neighbourhoods.of(centre);
            double times = 0;
            for (int at = 0; at < Math.min(4 * MOST_NODES, around.tierEnd()[0]) && times < SLACK; at++) {
                int node = around.nodes()[at];
                times += territory.open.contains(node) ? assignment.timesItHolds(node, demand) : 0;
                assignment.steps += 3;
            }
            best = times > most ? centre : best;
            most = Math.max(most, times);
        }
        return best;
    }

    /** How much of a vertex's job would fit on the first tier around a node if that were empty; 1 at most. */
    private double shareHeldNear(int vertex, int centre) {
        Neighbourhoods.Neighbourhood around = state.units.neighbourhoods.of(centre);
        double size = state.units.jobSize[graph.applicationOf[vertex]];
        double room = 0;
        for (int at = 0; at < around.tierEnd()[0] && room < SLACK * size; at++) {
            room += assignment.rows.usableSize(around.nodes()[at]);
        }
        return Math.min(1, room / (SLACK * size));
    }

    /** One of a vertex's preferred nodes if it has any, and else any open node. */
    private int anywhere(int vertex) {
        int[] preferred = state.units.preferredNodes(vertex, rng);
        return preferred.length > 0 ? rng.pick(preferred) : territory.open.pick(rng);
    }

    private int better(int vertex, int centre) {
        return better(vertex, territory.openNear(centre, rng), territory.openNear(centre, rng));
    }

    /** The node that runs a vertex sooner, where that counts, or else the larger in a random column. */
    private int better(int vertex, int a, int b) {
        NodeRows rows = assignment.rows;
        int order = Boolean.compare(rows.misfits(vertex, a) > 0, rows.misfits(vertex, b) > 0);
        if (order == 0 && (rows.weights.perDelay > 0 || state.units.irregular[vertex])) {
            order = Double.compare(rows.service(vertex, a), rows.service(vertex, b));
        }
        if (order == 0) {
            int column = rng.below(state.units.total.length);
            order = Double.compare(rows.usable(b, column), rows.usable(a, column));
        }
        return order <= 0 ? a : b;
    }

    private int nodeOfJob(int job, int otherwise) {
        int node = assignment.nodeOf[state.units.anyVertexOf(job, rng)];
        return node == Assignment.NOWHERE ? territory.openNear(otherwise, rng) : node;
    }
}
