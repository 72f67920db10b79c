package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.SpeedClasses;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One visit is one cooling. Before each sweep the paths are measured, and the weights and the capacity penalties follow
 * them. Both are kept from visit to visit, so that an employed bee can reheat a source only part of the way.
 */
public final class CutAnnealer implements Forager {
    /** About a thousand sweeps of a sparse graph. */
    private static final double STEPS_PER_VERTEX = 50_000;

    /** Each visit is longer than the last, up to a limit, so that a large budget goes into slow cooling. */
    private static final double GROWTH = 1.15;

    private static final double MOST_GROWTH = 30;
    private static final double COLDEST_START = 0.7;

    /** The part of the way that weights follow criticality in one sweep. A long memory is what keeps gains. */
    private static final double LEARNING_RATE = 0.006;

    /** The hard penalty grows by this factor with each sweep that ends over a limit, so that a short visit lands feasible too. */
    private static final double BOOST_PER_SWEEP = 1.12;

    private static final double MOST_BOOST = 1e4;

    private final Graph graph;
    private final Goal goal;
    private final Rng rng;
    private final Loads loads;
    private final SpeedClasses kinds;
    private final Criticality criticality;
    private final SurrogateWeights weights;
    private final SurrogateMoveEvaluator surrogate;
    private final PathLengthCheck pathCheck;
    private final MigrationPrice moves;
    private final HeatBathSweep sweep;
    private final BestTracker tracker;
    private final CoolingProgress cooling = new CoolingProgress();
    private double growth = 1;
    private double firstPoint;
    private double hardPenaltyBoost;

    /** Since the weights were last started afresh. */
    private long sweeps;

    /** Takes a pipelined graph that has vertices. Its sources must be within the budget of the migrations. */
    public CutAnnealer(Graph graph, Goal goal, Migrations migrations, Rng rng) {
        this.graph = graph;
        this.goal = goal;
        this.rng = rng;
        loads = new Loads(graph);
        kinds = new SpeedClasses(loads);
        criticality = new Criticality(loads, rng);
        weights = new SurrogateWeights(graph, goal);
        surrogate = new SurrogateMoveEvaluator(loads, weights);
        pathCheck = new PathLengthCheck(loads, criticality, weights);
        moves = new MigrationPrice(migrations);
        sweep = new HeatBathSweep(loads, weights, surrogate, kinds, pathCheck, moves, rng);
        tracker = new BestTracker(loads, goal);
    }

    /** Whether its weights can stand for the first figure, which they cannot for the strain, an imbalance or a user's function. */
    public static boolean sees(Graph graph, Goal goal) {
        return goal.first().kind != Figure.Kind.STRAIN
                && goal.first().kind != Figure.Kind.IMBALANCE
                && Arrays.stream(graph.dimensions.tallies)
                        .noneMatch(row -> row.opaque() && row.figures().contains(goal.first()));
    }

    @Override
    public void begin(Solution source, boolean scouting) {
        loads.clear();
        for (int node = 0; node < graph.nodes.count && goal.first() == Figure.POWER; node++) {
            loads.setState(node, source.stateOf[node]);
        }
        loads.placeAll(source.nodeOf);
        moves.reset(source.nodeOf);
        kinds.update();
        tracker.open(source.score);
        boolean afresh = scouting || sweeps == 0;
        firstPoint = afresh ? 0 : COLDEST_START * rng.fraction();
        hardPenaltyBoost = 1;
        cooling.restart((1 - firstPoint) * growth * STEPS_PER_VERTEX * graph.vertexCount);
        growth = Math.min(MOST_GROWTH, growth * GROWTH);
        if (afresh) {
            sweeps = 0;
            weights.calibrate(source.score);
            surrogate.reset();
            criticality.measure(0); // Softness is relative to the paths as last measured.
        }
        criticality.measure(schedule().softness());
        beginSweep();
    }

    @Override
    public @Nullable Solution work(WorkSlice slice) {
        long steps = 0;
        while (cooling.goesOn(slice, steps)) {
            steps = sweep.advance();
            if (sweep.isOver()) {
                measure();
                beginSweep();
                steps += 4L * (graph.vertexCount + graph.edges.count + graph.nodes.count);
            }
        }
        if (cooling.isOver() && !slice.isCutShort()) {
            measure();
        }
        return tracker.report(cooling.isOver() || slice.isCutShort());
    }

    @Override
    public boolean isDone() {
        return cooling.isOver();
    }

    private CoolingSchedule schedule() {
        return new CoolingSchedule(firstPoint + (1 - firstPoint) * cooling.progress());
    }

    private void measure() {
        criticality.measure(schedule().softness());
        tracker.record(criticality.latency);
    }

    private void beginSweep() {
        CoolingSchedule schedule = schedule();
        // At first the weights are a plain mean of all that was measured, which forgets the source's paths sooner.
        weights.follow(criticality, sweeps == 0 ? 1 : Math.max(1.0 / (double) (sweeps + 4), LEARNING_RATE));
        sweeps++;
        // Under a budget, no moves may be left to clear the overflows later.
        double hardPenalty = schedule.hardPenaltyFactor(moves.applies);
        if (hardPenalty > 0) {
            double factor = loads.weightedExcess() > 0 ? BOOST_PER_SWEEP : 1 / BOOST_PER_SWEEP;
            hardPenaltyBoost = Math.max(1, Math.min(MOST_BOOST, hardPenaltyBoost * factor));
        }
        double costScale = weights.costScale(criticality, loads);
        surrogate.adjust(costScale, schedule.penaltyStiffness(), hardPenaltyBoost * hardPenalty);
        moves.adapt(cooling.progress(), costScale);
        pathCheck.begin(schedule.strictness());
        sweep.begin(costScale, schedule.temperature());
    }
}
