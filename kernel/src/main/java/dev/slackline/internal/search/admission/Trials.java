package dev.slackline.internal.search.admission;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.Settings;
import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.search.colony.Colony;
import dev.slackline.internal.search.lns.Fleet;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.search.replan.Replanner;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Places sets of applications within the budget, in three ways of rising cost, and counts that cost. */
final class Trials {
    /** The work on trials that could only improve a valid choice, in instances completed. A timed search has its clock instead. */
    private static final long EFFORT = 400_000;

    /** A repair counts as so many completions, of at least so many instances. */
    private static final int REPAIR_COST = 10;

    private static final int LEAST_INSTANCES = 200;

    /** Such trials end at this share of the time, which leaves the rest to the objective. */
    private static final double TIME_SHARE = 0.6;

    /** How many sets get a full search, and each one's share of the time. */
    private static final int SEARCHES = 3;

    private static final double SEARCH_SHARE = 0.2;

    private final Run whole;
    private final Objective objective;
    private final Placement running;
    private final MigrationBudget budget;
    private final double minGain;
    private final Deadline optional;
    private long spent;
    private int searches;

    Trials(Run whole, Objective objective, Placement running, MigrationBudget budget, double minGain) {
        this.whole = whole;
        this.objective = objective;
        this.running = running;
        this.budget = budget;
        this.minGain = minGain;
        optional = whole.deadline.share(TIME_SHARE);
    }

    boolean hasEffortLeft() {
        return !optional.passed() && (spent < EFFORT || (optional.isTimed() && whole.settings.cycles() > 0));
    }

    /** Keeps what runs, and what an earlier trial has placed, and adds the other instances greedily. */
    Trial complete(BitSet applications, @Nullable Trial earlier) {
        Graph graph = graphOf(applications);
        int[] hint = new int[graph.vertexCount];
        Arrays.fill(hint, Loads.NOWHERE);
        int[] members = applications.stream().toArray();
        for (int own = 0; own < members.length && earlier != null; own++) {
            if (earlier.applications.get(members[own])) {
                int[] nodes = earlier.nodesOf(members[own]);
                System.arraycopy(nodes, 0, hint, graph.firstVertexOf[own], nodes.length);
            }
        }
        spent += graph.vertexCount;
        RunningPlacement start = new RunningPlacement(graph, running);
        return new Trial(applications, start, start.completed(graph, hint, new Goal(objective, graph), whole.deadline));
    }

    Trial repair(Trial start) {
        if (start.solution.score.feasible()) {
            return start;
        }

        return start.at(isLarge(start) ? repairFleet(start) : replan(start, 0, whole.deadline, best -> {}));
    }

    boolean isLarge(Trial trial) {
        return new Strategy(trial.graph, new Goal(objective, trial.graph)).repairsByLnsAlone();
    }

    /** A trial only asks whether the applications fit, so it leaves the needless moves for the final plan to undo. */
    private Solution repairFleet(Trial start) {
        Graph graph = start.graph;
        spent += (long) REPAIR_COST * Math.max(LEAST_INSTANCES, graph.vertexCount);
        Migrations migrations = start.running.migrations(graph, budget);
        Fleet fleet =
                new Fleet(graph, new Goal(objective, graph), whole.settings.seed(), 1, Parameters.DEFAULT, migrations);

        Solution found = start.solution;
        if (start.running.hasForcedMoves()) {
            found = fleet.repair(found, true, whole.deadline);
        }
        return found.score.feasible() || budget.allowsNoMove() ? found : fleet.repair(found, false, whole.deadline);
    }

    /** Searches until it has a placement that suffices, if the options and the effort allow a search. */
    Trial search(Trial start, Predicate<Trial> suffices) {
        boolean exhaustive = Replanner.triesEveryPlan(start.graph);
        if (whole.settings.cycles() == 0 || !hasEffortLeft() || (!exhaustive && searches++ >= SEARCHES)) {
            return start;
        }
        Deadline share = whole.deadline.share(SEARCH_SHARE);
        AtomicBoolean found = new AtomicBoolean();
        Deadline deadline = new Deadline(share.limitNanos(), () -> found.get() || whole.deadline.passed());
        return start.at(replan(start, whole.settings.cycles(), deadline, best -> {
            if (best.score.feasible() || suffices.test(start.at(best))) {
                found.set(true);
            }
        }));
    }

    private Solution replan(Trial start, long cycles, Deadline deadline, Consumer<Solution> listener) {
        Graph graph = start.graph;
        spent += (long) REPAIR_COST * Math.max(LEAST_INSTANCES, graph.vertexCount);
        Settings given = whole.settings;
        Settings settings = new Settings(
                given.seed(), cycles, given.threads(), given.executor(), given.colonySize(), given.abandonmentLimit());
        Run run = new Run(graph, new Goal(objective, graph), settings, deadline, listener);
        return new Replanner(run, objective, start.running)
                .startingFrom(start.solution)
                .replan(Colony::search, Replanner.Role.SEARCHING, budget, minGain, 0);
    }

    private Graph graphOf(BitSet applications) {
        Graph all = whole.graph;
        List<String> others = IntStream.range(0, all.applicationCount)
                .filter(application -> !applications.get(application))
                .mapToObj(all::applicationId)
                .toList();
        return others.isEmpty() ? all : new Graph(all.problem.without(others), all.terms, running);
    }
}
