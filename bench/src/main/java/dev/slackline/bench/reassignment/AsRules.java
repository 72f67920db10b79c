package dev.slackline.bench.reassignment;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.bench.reassignment.Challenge.Balance;
import dev.slackline.bench.reassignment.Challenge.Machine;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Measures;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The challenge through Slackline's public API. A service is an application, a process an operator, and a location a rack. Each is
 * named by its number.
 */
final class AsRules {
    private static final String NEIGHBOURHOOD = "neighbourhood=";

    private final Challenge challenge;
    private final Problem.Builder problem = Problem.builder().contention(false).variability(0);
    private final List<Selection> services;

    private AsRules(Challenge challenge) {
        this.challenge = challenge;
        services = IntStream.range(0, challenge.services.size())
                .mapToObj(service -> Selection.of(Integer.toString(service)))
                .toList();
        addServices();
        addMachines();
        addConstraints();
        addCosts();
    }

    static Result solve(Challenge challenge, Options options) {
        Placement.Builder running = Placement.builder();
        for (int process = 0; process < challenge.original.length; process++) {
            running.assign(instance(challenge, process), Integer.toString(challenge.original[process]));
        }
        return Slackline.replan(
                new AsRules(challenge).problem.build(),
                running.build(),
                options.withObjective(Objective.of(UserRule.SOFT)),
                Budget.unlimited().withMinGain(0));
    }

    /** By process. */
    static int[] machines(Challenge challenge, Result result) {
        return IntStream.range(0, challenge.original.length)
                .map(process ->
                        Integer.parseInt(result.placement().assignments().get(instance(challenge, process))))
                .toArray();
    }

    private static Instance instance(Challenge challenge, int process) {
        return Instance.of(Integer.toString(challenge.processes.get(process).service()), Integer.toString(process), 0);
    }

    private void addServices() {
        List<List<Operator>> members = Stream.<List<Operator>>generate(ArrayList::new)
                .limit(services.size())
                .toList();
        for (int p = 0; p < challenge.processes.size(); p++) {
            Operator.Builder operator = Operator.builder(Integer.toString(p));
            long[] requirement = challenge.processes.get(p).requirement();
            for (int r = 0; r < requirement.length; r++) {
                operator.demand(Integer.toString(r), (double) requirement[r]);
            }
            members.get(challenge.processes.get(p).service()).add(operator.build());
        }
        for (int s = 0; s < members.size(); s++) {
            Application.Builder service =
                    Application.builder(Integer.toString(s)).operators(members.get(s));
            if (members.get(s).size() > 1) {
                service.apart(members.get(s).stream().map(Operator::id).toList());
            }
            problem.application(service.build());
        }
    }

    private void addMachines() {
        for (int m = 0; m < challenge.machines.size(); m++) {
            Machine machine = challenge.machines.get(m);
            problem.node(Integer.toString(m), node -> {
                node.rack(Integer.toString(machine.location())).label(NEIGHBOURHOOD + machine.neighbourhood());
                for (int r = 0; r < machine.capacity().length; r++) {
                    node.resource(Integer.toString(r), (double) machine.capacity()[r]);
                }
            });
        }
    }

    private void addConstraints() {
        for (int r = 0; r < challenge.resources.size(); r++) {
            if (challenge.resources.get(r).isTransient()) {
                problem.rule(UserRule.hard("transient " + r, Measures.heldDuringMoves(Integer.toString(r))));
            }
        }
        Scope neighbourhoods = Scope.byLabelPrefix(NEIGHBOURHOOD);
        for (int s = 0; s < services.size(); s++) {
            int least = challenge.services.get(s).leastLocations();
            if (least > 1) {
                problem.rule(UserRule.hard("spread " + s, Measures.spread(least, Scope.RACK, services.get(s))));
            }
            for (int needed :
                    Arrays.stream(challenge.services.get(s).needs()).distinct().toArray()) {
                problem.rule(UserRule.hard(
                        s + " needs " + needed, Measures.near(neighbourhoods, services.get(s), services.get(needed))));
            }
        }
    }

    private void addCosts() {
        List<ToDoubleFunction<Operator>> requirements = IntStream.range(0, challenge.resources.size())
                .<ToDoubleFunction<Operator>>mapToObj(r -> operator -> (double)
                        challenge.processes.get(Integer.parseInt(operator.id())).requirement()[r])
                .toList();
        Measure moves = Measures.cost(Selection.all(), (instance, node) ->
                (double) challenge.moveCost(Integer.parseInt(instance.operator()), Integer.parseInt(node.id())));
        problem.rule(UserRule.soft(
                        "load and balance", 1, Measures.nodeCost(Selection.all(), requirements, this::costOn)))
                .rule(UserRule.soft("moves", 1, moves))
                .rule(UserRule.soft("service moves", (double) challenge.serviceMoveWeight, new MostMovesOfAService()));
    }

    private ToDoubleFunction<double[]> costOn(Node node) {
        Machine machine = challenge.machines.get(Integer.parseInt(node.id()));
        double[] weight = challenge.resources.stream()
                .mapToDouble(Challenge.Resource::loadWeight)
                .toArray();
        double[] safe = Arrays.stream(machine.safetyCapacity()).asDoubleStream().toArray();
        double[] capacity = Arrays.stream(machine.capacity()).asDoubleStream().toArray();
        Balance[] balances = challenge.balances.toArray(new Balance[0]);
        return used -> {
            double cost = 0;
            for (int r = 0; r < used.length; r++) {
                cost += weight[r] * Math.max(0, used[r] - safe[r]);
            }
            for (Balance balance : balances) {
                double first = capacity[balance.first()] - used[balance.first()];
                double second = capacity[balance.second()] - used[balance.second()];
                cost += (double) balance.weight() * Math.max(0, (double) balance.target() * first - second);
            }
            return cost;
        };
    }

    /** A maximum over services has no declared form, so it is a function that prices its moves. */
    private final class MostMovesOfAService implements Measure {

        @Override
        public double of(PlacementView placement) {
            return services.stream()
                    .mapToInt(service -> moved(placement, service))
                    .max()
                    .orElse(0);
        }

        @Override
        public double afterMove(PlacementView placement, double most, int vertex, int node) {
            int origin = placement.origin(vertex);
            int change = (node == origin ? 0 : 1) - (placement.nodeOf(vertex) == origin ? 0 : 1);
            int before = change == 0
                    ? 0
                    : moved(
                            placement,
                            services.get(
                                    Integer.parseInt(placement.instance(vertex).application())));
            return change < 0 && before == most
                    ? of(placement.withMove(vertex, node))
                    : Math.max(most, before + change);
        }

        private int moved(PlacementView placement, Selection service) {
            int moved = 0;
            for (int vertex : placement.vertices(service)) {
                moved += placement.nodeOf(vertex) == placement.origin(vertex) ? 0 : 1;
            }
            return moved;
        }
    }
}
