package dev.slackline.internal.search.fleet.state;

import dev.slackline.internal.search.fleet.problem.FigureWeights;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.search.fleet.problem.Parameters;
import dev.slackline.internal.search.fleet.problem.Units;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A placement under search, with cost = objective + weighted penalties. Changes since the last commit can be rolled back,
 * and two checkpoints reach further: to the start of a trial, and to the best placement seen. Belongs to one thread.
 */
public final class SearchState {
    public final Parameters parameters;
    public final double baseWeight;
    public final Units units;
    public final Assignment assignment;
    public final SideRules sideRules;
    public final JobLatencies latencies;
    public final Checkpoint trialStart;
    public final Checkpoint best;

    /** The unit of each change since the last commit, and the node that it left, if any. */
    private final IntArrayList journal = new IntArrayList();

    public SearchState(Units units, NodeRows rows, Parameters parameters) {
        this.parameters = parameters;
        baseWeight = parameters.get(Parameters.Name.BASE_WEIGHT);
        this.units = units;
        assignment = new Assignment(units, rows);
        sideRules = new SideRules(assignment);
        latencies = new JobLatencies(assignment);
        trialStart = new Checkpoint(units.graph.vertexCount);
        best = new Checkpoint(units.graph.vertexCount);
        clear(rows);
    }

    /** Unassigns everything, and puts all weights back. */
    public void clear(NodeRows rows) {
        assignment.clear(rows);
        sideRules.clear();
        latencies.clear();
        journal.clear();
        Arrays.fill(assignment.penaltyWeight, baseWeight);
        Arrays.fill(latencies.penaltyWeight, baseWeight);
        sideRules.weight = baseWeight;
    }

    /** Starts afresh from a whole placement. */
    public void reset(NodeRows rows, int[] nodeOf) {
        clear(rows);
        for (int vertex = 0; vertex < nodeOf.length; vertex++) {
            if (assignment.nodeOf[vertex] == Assignment.NOWHERE) {
                int lane = units.laneOf[vertex];
                join(isWhole(lane, nodeOf) ? lane : vertex, nodeOf[vertex]);
            }
        }
        commit();
        trialStart.take();
        best.take();
    }

    public void assign(int unit, int node) {
        journal.add(unit);
        journal.add(Assignment.NOWHERE);
        join(unit, node);
    }

    public void unassign(int unit) {
        journal.add(unit);
        journal.add(assignment.nodeOfUnit(unit));
        leave(unit);
    }

    public void move(int unit, int node) {
        unassign(unit);
        assign(unit, node);
    }

    public double objective() {
        return assignment.objective + latencies.objective + sideRules.tallies.objective();
    }

    public double cost() {
        return costOfSums() + latencies.objective + latencies.penalty;
    }

    /** The part of the objective that is a job's own: its latency and its traffic. */
    public double objectiveOf(int job) {
        FigureWeights weights = assignment.rows.weights;
        return weights.perSecond * latencies.latency[job] + weights.perRemoteByte * assignment.remoteBytes[job];
    }

    /** Brings {@link #objectiveOf} one wholly assigned job up to date, in the middle of a move. */
    public void refresh(int job) {
        if (assignment.rows.weights.perSecond > 0) {
            latencies.refresh(job);
        }
    }

    /** All excess without weights; 0 exactly when the placement is feasible. */
    public double violation() {
        return assignment.overflow + sideRules.excess() + latencies.excess;
    }

    public boolean isFeasible() {
        return assignment.overfull.isEmpty() && latencies.late.isEmpty() && sideRules.excess() == 0;
    }

    /** Commits if the cost is now under a limit, and otherwise rolls back. The dearer parts of the cost are read last. */
    public boolean commitIfUnder(double limit) {
        sideRules.tallies.noteReading();
        boolean under = costOfSums() < limit && refreshUnder(limit, true);
        if (under) {
            commit();
        } else {
            rollback();
        }
        return under;
    }

    /** Whether the objective alone is now under a limit. If so, the cost is up to date. */
    public boolean isObjectiveUnder(double limit) {
        sideRules.tallies.noteReading();
        return assignment.objective < limit && refreshUnder(limit, false);
    }

    /** Brings the cost up to date. Each job must be assigned wholly or not at all. */
    public void refresh() {
        latencies.refreshMoved();
        latencies.refreshOthers();
    }

    public void commit() {
        refresh();
        for (int at = 0; at < journal.size(); at += 2) {
            int unit = journal.getInt(at);
            int node = journal.getInt(at + 1);
            for (int k = units.firstMember[unit]; node != Assignment.NOWHERE && k < units.firstMember[unit + 1]; k++) {
                trialStart.noteDeparture(units.member[k], node);
                best.noteDeparture(units.member[k], node);
            }
        }
        journal.clear();
        latencies.commit();
    }

    public void rollback() {
        while (!journal.isEmpty()) {
            int node = journal.popInt();
            int unit = journal.popInt();
            if (node == Assignment.NOWHERE) {
                leave(unit);
            } else {
                join(unit, node);
            }
        }
        latencies.rollback();
    }

    /** Returns to a checkpoint. Nothing may be uncommitted. */
    public void restore(Checkpoint checkpoint) {
        for (int at = 0; at < checkpoint.moved.size(); at++) {
            int vertex = checkpoint.moved.get(at);
            if (assignment.nodeOf[vertex] != checkpoint.formerNode[vertex]) {
                move(vertex, checkpoint.formerNode[vertex]);
            }
        }
        commit();
        checkpoint.take();
    }

    /** Moves whatever is elsewhere in another whole placement. */
    public void follow(int[] nodeOf) {
        for (int vertex = 0; vertex < nodeOf.length; vertex++) {
            if (assignment.nodeOf[vertex] != nodeOf[vertex]) {
                move(isWhole(units.laneOf[vertex], nodeOf) ? assignment.unitAt(vertex) : vertex, nodeOf[vertex]);
            }
        }
        commit();
    }

    /** Whether the uncommitted changes leave some vertex on another node. */
    public boolean hasChanged() {
        for (int at = 0; at < journal.size(); at += 2) {
            int unit = journal.getInt(at);
            int node = journal.getInt(at + 1);
            for (int k = units.firstMember[unit]; node != Assignment.NOWHERE && k < units.firstMember[unit + 1]; k++) {
                if (assignment.nodeOf[units.member[k]] != node) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The nodes of a checkpoint, in a new array. */
    public int[] nodesAt(Checkpoint checkpoint) {
        int[] nodeOf = assignment.nodeOf.clone();
        for (int at = 0; at < checkpoint.moved.size(); at++) {
            nodeOf[checkpoint.moved.get(at)] = checkpoint.formerNode[checkpoint.moved.get(at)];
        }
        return nodeOf;
    }

    private double costOfSums() {
        return assignment.objective
                + sideRules.tallies.objective()
                + assignment.penalty
                + sideRules.weight * sideRules.excess();
    }

    private boolean refreshUnder(double limit, boolean withPenalties) {
        double expected = latencies.refreshMoved();
        // What the other jobs gain is trusted twice over and what they lose by half, since it is only an estimate.
        double hoped = expected < 0 ? 2 * expected : expected / 2;
        if ((withPenalties ? costOfSums() + latencies.objective : objective()) + hoped >= limit) {
            return false;
        }
        latencies.refreshOthers();
        return (withPenalties ? cost() : objective()) < limit;
    }

    private boolean isWhole(int lane, int[] nodeOf) {
        for (int at = units.firstMember[lane]; at < units.firstMember[lane + 1]; at++) {
            if (nodeOf[units.member[at]] != nodeOf[units.first(lane)]) {
                return false;
            }
        }
        return true;
    }

    private void join(int unit, int node) {
        sideRules.update(unit, node, 1);
        assignment.assign(unit, node);
        latencies.noteMove(units.job(unit), node);
    }

    private void leave(int unit) {
        int node = assignment.nodeOfUnit(unit);
        assignment.unassign(unit);
        sideRules.update(unit, node, -1);
        latencies.noteMove(units.job(unit), node);
    }
}
