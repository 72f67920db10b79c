package dev.slackline.internal.paper;

import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Rng;
import dev.slackline.model.InvalidInputException;
import java.util.Arrays;

/**
 * The artificial bee colony of Pa-Stream's section 5.2, {@code abc-paper}. Each bee's step reads what the one before it
 * wrote, so it runs on one thread. The best placement is kept apart from the food sources, in the run.
 */
public final class PrintedColony {
    private static final int SOURCES = 20;

    /** Each source keeps an evaluation of its own. By default they hold this many vertices in all, and at most ten times so many. */
    private static final long VERTICES_IN_ALL = 2_000_000;

    /** A printed cycle takes microseconds, so one of the caller's iterations is as many as make this number of visits. */
    private static final int VISITS_PER_ITERATION = 4000;

    private static final int VISITS_BETWEEN_CLOCK_READINGS = 16;

    private final Run run;
    private final Rng rng;
    private final FoodSource[] sources;
    private final long abandonmentLimit;

    /** The running sum of the sources' fitness, for the onlookers' roulette selection. */
    private final double[] cumulativeFitness;

    private long visits;
    private boolean stopped;

    private PrintedColony(Run run) {
        this.run = run;
        rng = new Rng(run.settings.seed(), 0);
        sources = new FoodSource[size(run)];
        cumulativeFitness = new double[sources.length];
        int limit = run.settings.abandonmentLimit();
        abandonmentLimit = limit > 0 ? limit : (long) sources.length * run.graph.vertexCount;
    }

    public static void search(Run run) {
        PrintedColony colony = new PrintedColony(run);
        if (colony.scatter()) {
            for (long done = 0; run.graph.vertexCount > 0 && run.allowsCycleAfter(done); done++) {
                colony.iterate();
            }
        }
    }

    private static int size(Run run) {
        long perSource = Math.max(1, run.graph.vertexCount + run.graph.nodes.count);
        int wanted = run.settings.colonySize();
        if (wanted * perSource > 10 * VERTICES_IN_ALL) {
            throw new InvalidInputException(
                    "options",
                    "a colony of " + wanted + " is too large for this problem; the most is "
                            + 10 * VERTICES_IN_ALL / perSource);
        }
        return wanted > 0 ? wanted : (int) Math.max(2, Math.min(SOURCES, VERTICES_IN_ALL / perSource));
    }

    /** Makes the first sources, and returns whether there was time for all. */
    private boolean scatter() {
        Graph graph = run.graph;
        int[] order = graph.exclusive ? Heft.order(graph) : graph.vertices;
        for (int index = 0; index < sources.length; index++) {
            if (index > 0 && run.deadline.passed()) {
                return run.allowsCycleAfter(0);
            }
            sources[index] = new FoodSource(graph, run.goal, order);
            sources[index].scatter(rng);
            keepIfBest(sources[index]);
        }
        return true;
    }

    private void iterate() {
        for (long end = visits + VISITS_PER_ITERATION; visits < end && !stopped; ) {
            for (int employed = 0; employed < sources.length; employed++) {
                visit(employed);
            }
            weighSources();
            for (int onlooker = 0; onlooker < sources.length; onlooker++) {
                int at = Arrays.binarySearch(
                        cumulativeFitness, rng.fraction() * cumulativeFitness[cumulativeFitness.length - 1]);
                visit(Math.min(at < 0 ? -at - 1 : at, cumulativeFitness.length - 1));
            }
            scout();
        }
        keepIfBest(Arrays.stream(sources)
                .reduce((a, b) -> run.goal.compare(b.score, a.score) < 0 ? b : a)
                .orElseThrow());
    }

    /** Equation 9: one coordinate steps towards or away from that of another source. */
    private void visit(int index) {
        stopped |= ++visits % VISITS_BETWEEN_CLOCK_READINGS == 0 && run.deadline.passed();
        if (!stopped) {
            int other = sources.length == 1 ? index : (index + 1 + rng.below(sources.length - 1)) % sources.length;
            int vertex = rng.below(run.graph.vertexCount);
            double here = sources[index].coordinate(vertex);
            double step = (here - sources[other].coordinate(vertex)) * (2 * rng.fraction() - 1);
            sources[index].tryCoordinate(vertex, here + step);
        }
    }

    /** Equations 8 and 11, with each cost divided by the least, since 1 / (1 + f) is flat for an f in seconds. */
    private void weighSources() {
        double least = Double.POSITIVE_INFINITY;
        for (FoodSource source : sources) {
            least = Math.min(least, cost(source.score));
        }
        double sum = 0;
        for (int index = 0; index < sources.length; index++) {
            sum += 1 / (1 + cost(sources[index].score) / least);
            cumulativeFitness[index] = sum;
        }
    }

    private double cost(Score score) {
        double cost = (run.goal.value(score, run.goal.first()) + Double.MIN_NORMAL) * (1 + score.totalExcess());
        return Math.min(cost, Double.MAX_VALUE);
    }

    private void scout() {
        FoodSource mostVisited = sources[0];
        for (FoodSource source : sources) {
            mostVisited = source.fruitlessVisits > mostVisited.fruitlessVisits ? source : mostVisited;
        }
        if (mostVisited.fruitlessVisits >= abandonmentLimit && !stopped) {
            keepIfBest(mostVisited);
            mostVisited.scatter(rng);
        }
    }

    private void keepIfBest(FoodSource source) {
        if (run.bestIfAny().isEmpty() || run.goal.compare(source.score, run.best().score) < 0) {
            run.offer(source.solution());
        }
    }
}
