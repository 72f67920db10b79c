package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DisjointSets;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Holds each change of a plan to the least gain. A <em>change</em> is a connected set of moves, where two moves are joined if
 * they share a node or an application. Its gain is measured against the plan without it. The moves that serve only the mean
 * latency that follows a lone latency also form changes of their own.
 */
final class Changes {
    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Goal goal;
    private final RuleStanding start;
    private final double minGain;
    private final Deadline deadline;

    /** Takes the standing of the plan with forced moves alone. */
    Changes(MigrationTracker tracker, Goal goal, RuleStanding start, double minGain, Deadline deadline) {
        this.tracker = tracker;
        this.goal = goal;
        this.start = start;
        this.minGain = minGain;
        this.deadline = deadline;
        evaluation = tracker.evaluation;
    }

    /** Whether a vertex could return home at no loss in the rules and the latency, under a goal that has the mean latency follow. */
    static boolean servesOnlyTheMean(Evaluation plan, Score score, int vertex, int home, Goal goal) {
        return LeastGain.isLoneLatency(goal) && goal.compare(plan.priceMove(vertex, home, new Score()), score, 1) <= 0;
    }

    /** Whether every change of the tracker's plan repairs something or gains enough. */
    boolean allEarn() {
        int mark = tracker.mark();
        boolean undone = undoUnearned();
        tracker.undoTo(mark);
        return !undone;
    }

    /** Undoes the changes that neither repair nor gain enough. Returns whether there were any; others may then fall short too. */
    boolean undoUnearned() {
        if (minGain == 0 || tracker.migrationCount() < 2) {
            return false;
        }
        if (undoUnearned(moved().toArray())) {
            return true;
        }
        Score score = evaluation.score(new Score());
        int[] forTheMean = moved().filter(vertex ->
                        !deadline.passed() && servesOnlyTheMean(evaluation, score, vertex, tracker.home[vertex], goal))
                .toArray();
        return !deadline.wasSeenToPass() && undoUnearned(forTheMean);
    }

    private IntStream moved() {
        return IntStream.range(0, tracker.migrationCount())
                .map(tracker::migrated)
                .sorted();
    }

    private boolean undoUnearned(int[] moves) {
        boolean undone = false;
        for (int[] change : connected(moves)) {
            // The whole plan is held to the least gain against the baseline, which has its own best states and forced
            // moves.
            if (undone || change.length < tracker.migrationCount()) {
                undone |= undoIfUnearned(change);
            }
        }
        return undone;
    }

    private boolean undoIfUnearned(int[] change) {
        Score with = evaluation.score(new Score());
        int mark = tracker.mark();
        sendHome(change);
        Score without = evaluation.score(new Score());
        boolean matters = Goal.compareExcess(with, without) != 0;
        RuleStanding before = matters && !with.feasible() ? start.of(evaluation) : null;
        LeastGain gain = new LeastGain(evaluation, goal, minGain);
        tracker.undoTo(mark);
        boolean repairs = matters && (before == null || start.of(evaluation).compareTo(before) < 0);
        if (repairs || gain.isEnough(tracker, change)) {
            return false;
        }
        sendHome(change);
        return true;
    }

    private void sendHome(int[] change) {
        Arrays.stream(change).forEach(vertex -> tracker.move(vertex, tracker.home[vertex]));
    }

    private List<int[]> connected(int[] moves) {
        Graph graph = tracker.graph;
        DisjointSets sets = new DisjointSets(graph.nodes.count + graph.applicationCount);
        for (int vertex : moves) {
            sets.union(tracker.home[vertex], evaluation.nodeOf(vertex));
            sets.union(tracker.home[vertex], graph.nodes.count + graph.applicationOf[vertex]);
        }
        Int2ObjectMap<IntArrayList> byRoot = new Int2ObjectLinkedOpenHashMap<>();
        for (int vertex : moves) {
            byRoot.computeIfAbsent(sets.find(tracker.home[vertex]), root -> new IntArrayList())
                    .add(vertex);
        }
        return byRoot.values().stream().map(IntArrayList::toIntArray).toList();
    }
}
