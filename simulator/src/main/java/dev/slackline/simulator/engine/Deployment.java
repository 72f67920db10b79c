package dev.slackline.simulator.engine;

import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Link;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A problem built into machines, operators and executors under a valid placement, with ways to find each by name. */
final class Deployment {
    final Network network;

    /** Also those that a rescale has retired. */
    final List<Executor> executors = new ArrayList<>();

    /** By application, as declared. */
    final Map<String, ApplicationMetrics> metricsByApplication = new LinkedHashMap<>();

    /** Holds the executors of the applications that wait. It is down, and no part of the cluster. */
    private final Machine nowhere;

    private final SimulationState shared;
    private final Map<String, Machine> machines = new LinkedHashMap<>();
    private final Map<List<String>, OperatorRuntime> runtimes = new LinkedHashMap<>();

    Deployment(SimulationState shared, Problem problem, Placement placement) {
        this.shared = shared;
        double largestTuple = problem.applications().stream()
                .flatMap(application -> application.streams().stream())
                .mapToDouble(Stream::size)
                .reduce(0, Math::max);
        network = new Network(shared, problem.cluster(), largestTuple);
        for (Node declared : problem.cluster().nodes()) {
            for (Node node : declared.members()) {
                Network.Port port = network.newPort(node.rack(), node.bandwidth());
                machines.put(node.id(), new Machine(shared, node, declared.id(), port));
            }
        }
        for (Link link : problem.cluster().links()) {
            network.connect(machine(link.from()).port, machine(link.to()).port, link);
            network.connect(machine(link.to()).port, machine(link.from()).port, link);
        }
        Node absent = Node.builder("nowhere").build();
        nowhere = new Machine(shared, absent, absent.id(), network.newPort(absent.rack(), absent.bandwidth()));
        nowhere.setDown(true);
        setStates(placement);
        problem.applications().forEach(application -> deploy(application, placement));
    }

    private void deploy(Application application, Placement placement) {
        String id = application.id();
        ApplicationMetrics metrics = new ApplicationMetrics();
        metricsByApplication.put(id, metrics);
        for (Operator operator : application.operators()) {
            OperatorRuntime runtime = new OperatorRuntime(shared, operator, metrics);
            runtimes.put(List.of(id, operator.id()), runtime);
            for (int index = 0; index < operator.parallelism(); index++) {
                Instance instance = Instance.of(id, operator.id(), index);
                runtime.executors[index] =
                        new Executor(shared, network, instance, runtime, machineOf(instance, placement));
            }
            Collections.addAll(executors, runtime.executors);
        }
        connect(application);
    }

    /** Gives each operator the problem's parallelism, and returns those that it changes. New executors are on no node yet. */
    Set<OperatorRuntime> rescale(Problem problem) {
        Set<OperatorRuntime> changed = new HashSet<>();
        for (Application application : problem.applications()) {
            int before = changed.size();
            for (Operator operator : application.operators()) {
                OperatorRuntime runtime = runtime(application.id(), operator.id());
                if (operator.parallelism() != runtime.executors.length) {
                    runtime.rescale(operator, index -> {
                        Instance instance = Instance.of(application.id(), operator.id(), index);
                        executors.add(new Executor(shared, network, instance, runtime, nowhere));
                        return executors.get(executors.size() - 1);
                    });
                    changed.add(runtime);
                }
            }
            if (changed.size() > before) {
                connect(application);
            }
        }
        return changed;
    }

    private void connect(Application application) {
        String id = application.id();
        Map<OperatorRuntime, List<Channel>> outputs = new HashMap<>();
        for (Stream stream : application.streams()) {
            OperatorRuntime from = runtime(id, stream.from());
            outputs.computeIfAbsent(from, unused -> new ArrayList<>())
                    .add(new Channel(stream, from, runtime(id, stream.to())));
        }
        outputs.forEach(OperatorRuntime::connect);
    }

    void setStates(Placement placement) {
        machines.forEach((id, machine) -> machine.setState(placement.states().getOrDefault(id, 0)));
        executors.forEach(Executor::refreshService);
    }

    Machine machineOf(Instance instance, Placement placement) {
        return placement.waiting().contains(instance.application())
                ? nowhere
                : machine(placement.nodeOf(instance.application(), instance.operator(), instance.index()));
    }

    Machine machine(String id) {
        return Objects.requireNonNull(machines.get(id));
    }

    Collection<Machine> machines() {
        return machines.values();
    }

    OperatorRuntime runtime(String application, String operator) {
        return Objects.requireNonNull(runtimes.get(List.of(application, operator)));
    }

    Collection<OperatorRuntime> runtimes() {
        return runtimes.values();
    }
}
