package dev.slackline.bench.experiment;

import dev.slackline.bench.experiment.TuningProblems.Case;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.lns.Aim;
import dev.slackline.internal.search.lns.Construction;
import dev.slackline.internal.search.lns.Fleet;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.WorkSlice;
import dev.slackline.model.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Measures the large neighbourhood search with other constants, or with a kind of move left out, on {@link TuningProblems}. Work is counted
 * in steps, so the figures repeat on any machine. Each line gives the geometric mean of the first figure over that of the
 * defaults, by group of problems; an infeasible answer counts as twice its figure.
 */
public final class Tuner {
    private static final String USAGE =
            "usage: bench/run tune [-cycles N] [-seeds N] [-only GROUP,...] (descend | leave-out | NAME=VALUE,... | MOVE)...";

    /** A constant is tried at this multiple and this fraction of its value. */
    private static final double STRIDE = 2.5;

    /** A smaller gain is within what another seed changes. */
    private static final double LEAST_GAIN = 0.003;

    private List<Case> cases = TuningProblems.all();
    private int cycles = 50;
    private int seeds = 1;
    private double[] defaults = {};

    private Tuner() {}

    public static void run(List<String> arguments) {
        Tuner tuner = new Tuner();
        int at = 0;
        for (; at + 1 < arguments.size() && arguments.get(at).startsWith("-"); at += 2) {
            tuner.configure(arguments.get(at), arguments.get(at + 1));
        }
        if (at == arguments.size() || tuner.cases.isEmpty()) {
            throw new InvalidInputException("tune", USAGE);
        }
        for (String trial : arguments.subList(at, arguments.size())) {
            switch (trial) {
                case "descend" -> tuner.descend();
                case "leave-out" -> Parameters.MOVES.forEach(move -> tuner.measure("without " + move, parse(move)));
                default -> tuner.measure(trial, parse(trial));
            }
        }
    }

    private void configure(String flag, String value) {
        switch (flag) {
            case "-cycles" -> cycles = (int) positive(value);
            case "-seeds" -> seeds = (int) positive(value);
            case "-only" ->
                cases = cases.stream()
                        .filter(one -> List.of(value.split(",", -1)).contains(one.group()))
                        .toList();
            default -> throw new InvalidInputException("tune", USAGE);
        }
    }

    /** One pass of coordinate descent. */
    private void descend() {
        Parameters best = Parameters.DEFAULT;
        double least = 1;
        for (Parameters.Name name : Parameters.Name.values()) {
            for (double factor : new double[] {STRIDE, 1 / STRIDE}) {
                double start = least;
                while (true) {
                    Parameters trial = best.with(name, best.get(name) * factor);
                    double mean = measure(name + "=" + (float) trial.get(name), trial);
                    if (mean > least - LEAST_GAIN) {
                        break;
                    }
                    best = trial;
                    least = mean;
                }
                if (least < start) {
                    break;
                }
            }
        }
        for (Parameters.Name name : Parameters.Name.values()) {
            System.out.println("best " + name + "=" + (float) best.get(name));
        }
    }

    private double measure(String label, Parameters parameters) {
        if (defaults.length == 0) {
            defaults = figures(Parameters.DEFAULT);
        }
        double[] figures = figures(parameters);
        Map<String, Double> byGroup = IntStream.range(0, figures.length)
                .boxed()
                .collect(Collectors.groupingBy(
                        run -> cases.get(run / seeds).group(),
                        TreeMap::new,
                        Collectors.averagingDouble(run -> Math.log(figures[run] / defaults[run]))));
        double mean = Math.exp(IntStream.range(0, figures.length)
                .mapToDouble(run -> Math.log(figures[run] / defaults[run]))
                .average()
                .orElseThrow());
        StringBuilder line = new StringBuilder(String.format(Locale.ROOT, "%-28s all %.4f", label, mean));
        byGroup.forEach((group, log) -> line.append(String.format(Locale.ROOT, "  %s %.4f", group, Math.exp(log))));
        System.out.println(line);
        return mean;
    }

    private double[] figures(Parameters parameters) {
        return IntStream.range(0, cases.size() * seeds)
                .parallel()
                .mapToDouble(run -> figure(cases.get(run / seeds), run % seeds + 1, parameters))
                .toArray();
    }

    /** One bee, without the colony's other methods. */
    private double figure(Case one, long seed, Parameters parameters) {
        Graph graph = Terms.compile(one.problem());
        Goal goal = new Goal(one.objective(), graph);
        Fleet fleet = new Fleet(graph, goal, seed, 1, parameters, null);
        Solution best = Arrays.stream(Construction.values())
                .map(how -> fleet.construct(0, how, Deadline.never()))
                .min((a, b) -> goal.compare(a.score, b.score))
                .orElseThrow();
        Forager forager = fleet.forager(0, Aim.first(goal));
        for (int cycle = 0; cycle < cycles; cycle++) {
            if (cycle == 0 || forager.isDone()) {
                forager.begin(best, false);
            }
            Solution find = forager.work(WorkSlice.ofCycle(Deadline.never(), cycle, cycles));
            best = find != null && goal.compare(find.score, best.score) < 0 ? find : best;
        }
        return goal.value(best.score, goal.first()) * (best.score.feasible() ? 1 : 2);
    }

    private static Parameters parse(String trial) {
        Parameters parameters = Parameters.DEFAULT;
        for (String part : trial.split(",", -1)) {
            String[] sides = part.split("=", -1);
            if (Parameters.MOVES.contains(part)) {
                parameters = parameters.without(part);
                continue;
            }
            Parameters.Name name = Arrays.stream(Parameters.Name.values())
                    .filter(known -> sides.length == 2 && known.name().equals(sides[0]))
                    .findFirst()
                    .orElseThrow(() -> new InvalidInputException(
                            "tune",
                            '"' + part + "\" is none of " + Parameters.MOVES + " and sets none of "
                                    + List.of(Parameters.Name.values())));
            parameters = parameters.with(name, positive(sides[1]));
        }
        return parameters;
    }

    private static double positive(String text) {
        if (!text.matches("\\d*\\.?\\d+([eE]-?\\d+)?") || Double.parseDouble(text) == 0) {
            throw new InvalidInputException("tune", '"' + text + "\" is no number above 0");
        }
        return Double.parseDouble(text);
    }
}
