package dev.slackline.internal.search.state;

import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.search.problem.Columns;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A placement under search, with cost = objective + the penalties of all {@link Limits}. Changes since the last commit can be
 * rolled back, and two checkpoints reach further: to the start of a trial, and to the best placement seen. Belongs to one thread.
 */
public final class SearchState {
    public final Parameters parameters;
    public final Units units;
    public final Assignment assignment;
    public final JobLatencies latencies;
    public final UnitTallies tallies;
    public final @Nullable Spending spending;
    public final Territory territory;
    public final Checkpoint trialStart;
    public final Checkpoint best;

    /** The instance rules come first. */
    public final SideRule[] sideRules;

    /** Those of the columns, of the places, of the latencies, and of each side rule. */
    public final Limits[] limits;

    /** Set by {@link #probe}: what a change would add to the side rules' penalties, and through the tallies to the objective. */
    public double penaltyRise;

    public double objectiveRise;

    private final InstanceRules instanceRules;

    /** The unit of each change since the last commit, and the node that it left, if any. */
    private final IntArrayList journal = new IntArrayList();

    public SearchState(Units units, NodeRows rows, Parameters parameters) {
        this.parameters = parameters;
        this.units = units;
        assignment = new Assignment(units, rows);
        latencies = new JobLatencies(assignment);
        tallies = new UnitTallies(assignment);
        instanceRules = new InstanceRules(assignment);
        List<SideRule> rules = new ArrayList<>(List.of(instanceRules));
        rules.addAll(Links.of(assignment));
        rules.addAll(tallies.isEmpty() ? List.of() : List.of(tallies));
        spending = units.migrations == null ? null : new Spending(assignment, units.migrations);
        if (spending != null) {
            rules.add(spending);
        }
        sideRules = rules.toArray(new SideRule[0]);
        List<Limits> tables =
                new ArrayList<>(List.of(assignment.overflows, assignment.places.overflows, latencies.lateness));
        rules.forEach(rule -> tables.add(rule.limits()));
        limits = tables.toArray(new Limits[0]);
        territory = new Territory(assignment);
        trialStart = new Checkpoint(units.graph.vertexCount);
        best = new Checkpoint(units.graph.vertexCount);
    }

    /** Unassigns everything, and puts all weights back. */
    public void clear(NodeRows rows) {
        for (Limits table : limits) {
            table.clear(rows.weights.scale * parameters.get(Parameters.Name.BASE_WEIGHT));
        }
        assignment.clear(rows);
        Arrays.stream(sideRules).forEach(SideRule::clear);
        latencies.clear();
        journal.clear();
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
        return ofSums() + latencies.objective;
    }

    /** The objective with the moves at their least price, so that it compares across the whole search. */
    public double merit() {
        return objective() - (spending == null ? 0 : (spending.price - spending.leastPrice()) * spending.moves);
    }

    /** What a unit's moves would add to the objective on a node. */
    public double priceOfMoves(int unit, int node) {
        return spending == null ? 0 : spending.price * spending.of(unit, node);
    }

    public boolean isWithinBudget() {
        return spending == null || spending.limits().broken.isEmpty();
    }

    public double penalty() {
        return penaltyOfSums() + latencies.lateness.penalty + sidePenalty();
    }

    public double cost() {
        return objective() + penalty();
    }

    /** The part of the objective that is a job's own: its latencies, its traffic and its tallies. */
    public double objectiveOf(int job) {
        return latencies.objectiveOf(job)
                + tallies.ofJob[job]
                + assignment.rows.weights.perRemoteByte * assignment.remoteBytes[job];
    }

    /** A sum, an imbalance, or a latency that has a weight, in its own unit. Linear in the nodes and the jobs. */
    public double value(Figure figure) {
        assignment.steps += assignment.residents.length;
        if (figure.isLatency()) {
            return Arrays.stream(figure == Figure.LATENCY ? latencies.latency : latencies.mean)
                    .sum();
        }
        if (figure.kind == Figure.Kind.IMBALANCE) {
            return assignment.balance.value(figure);
        }
        Dimensions table = units.graph.dimensions;
        double sum = tallies.partOf(figure)
                + assignment.places.partOf(figure)
                + table.perRemoteByte[figure.index]
                        * Arrays.stream(assignment.remoteBytes).sum();
        for (NodeCost cost : table.costsOf(figure)) {
            int column = units.columns.of(cost.dimension);
            for (int node = 0; node < assignment.residents.length; node++) {
                double used = column == Columns.CPU
                        ? assignment.load(node)
                        : assignment.used[node * units.columns.count + column] / units.columns.scale[column];
                sum += cost.of(node, assignment.rows.stateOf[node], assignment.residents[node].size(), used);
            }
        }
        return sum;
    }

    /** All excess without weights; 0 exactly when the placement is feasible. */
    public double violation() {
        double sum = 0;
        for (Limits table : limits) {
            sum += table.total;
        }
        return sum;
    }

    public int brokenLimits() {
        int count = 0;
        for (Limits table : limits) {
            count += table.broken.size();
        }
        return count;
    }

    public boolean isFeasible() {
        return brokenLimits() == 0;
    }

    /** Works out the rises if a unit that has no node came to this one. Returns whether it keeps its instance rules there. */
    public boolean probe(int unit, int node) {
        penaltyRise = instanceRules.penaltyRise(unit, node);
        objectiveRise = 0;
        boolean allowed = penaltyRise == 0;
        for (int k = 1; k < sideRules.length && allowed; k++) {
            SideRule rule = sideRules[k];
            double penalty = rule.limits().penalty;
            double objective = tallies.objective;
            rule.update(unit, node, 1);
            penaltyRise += change(penalty, rule.limits().penalty);
            objectiveRise += tallies.objective - objective;
            rule.update(unit, node, -1);
        }
        return allowed;
    }

    /** Works out the rises if a unit went to a node, and another from there, unless that is negative, took its place. */
    public void probe(int unit, int node, int other) {
        int home = assignment.nodeOfUnit(unit);
        double penalty = sidePenalty();
        double objective = tallies.objective;
        exchangeInSideRules(unit, home, node, other);
        penaltyRise = change(penalty, sidePenalty());
        objectiveRise = tallies.objective - objective;
        exchangeInSideRules(unit, node, home, other);
    }

    /**
     * Whether objective + share × penalty is now under a limit. If so, the cost is up to date. The latencies are dearest, and
     * are read last.
     */
    public boolean isUnder(double limit, double share) {
        tallies.readFunctions();
        double ofSums = ofSums() + share * (penaltyOfSums() + sidePenalty());
        if (ofSums >= limit) {
            return false;
        }
        double expected = latencies.refreshMoved();
        // The change in the other jobs is only an estimate, so it counts with a factor of 2 in the move's favour.
        if (ofSums + latencies.objective + (expected < 0 ? 2 * expected : expected / 2) >= limit) {
            return false;
        }
        latencies.refreshOthers();
        return objective() + share * penalty() < limit;
    }

    /** Commits if the cost is now under a limit, and otherwise rolls back. */
    public boolean commitIfUnder(double limit) {
        boolean under = isUnder(limit, 1);
        if (under) {
            commit();
        } else {
            rollback();
        }
        return under;
    }

    /** Brings the cost up to date. Each job must be assigned wholly or not at all. */
    public void refresh() {
        tallies.readFunctions();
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
        tallies.readFunctions();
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

    private double ofSums() {
        return assignment.objective
                + assignment.balance.objective
                + assignment.places.objective
                + tallies.objective
                + (spending == null ? 0 : spending.price * spending.moves);
    }

    private double penaltyOfSums() {
        return assignment.overflows.penalty + assignment.places.overflows.penalty;
    }

    private double sidePenalty() {
        double sum = 0;
        for (int k = limits.length - sideRules.length; k < limits.length; k++) {
            sum += limits[k].penalty;
        }
        return sum;
    }

    private static double change(double before, double after) {
        return Tolerance.compare(after, before) == 0 ? 0 : after - before;
    }

    private boolean isWhole(int lane, int[] nodeOf) {
        for (int at = units.firstMember[lane]; at < units.firstMember[lane + 1]; at++) {
            if (nodeOf[units.member[at]] != nodeOf[units.first(lane)]) {
                return false;
            }
        }
        return true;
    }

    private void exchangeInSideRules(int unit, int from, int to, int other) {
        moveInSideRules(unit, from, to);
        if (other >= 0) {
            moveInSideRules(other, to, from);
        }
    }

    private void moveInSideRules(int unit, int from, int to) {
        updateSideRules(unit, from, -1);
        updateSideRules(unit, to, 1);
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            assignment.nodeOf[units.member[at]] = to;
        }
    }

    private void updateSideRules(int unit, int node, int sign) {
        instanceRules.update(unit, node, sign);
        for (int k = 1; k < sideRules.length; k++) {
            sideRules[k].update(unit, node, sign);
        }
    }

    private void join(int unit, int node) {
        updateSideRules(unit, node, 1);
        assignment.assign(unit, node);
        latencies.noteMove(units.job(unit), node);
    }

    private void leave(int unit) {
        int node = assignment.nodeOfUnit(unit);
        assignment.unassign(unit);
        updateSideRules(unit, node, -1);
        latencies.noteMove(units.job(unit), node);
    }
}
