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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A problem built into machines, stages and workers under a valid placement, with ways to find each by name. */
final class Deployment {
    final Network network;
    final List<Worker> workers = new ArrayList<>();

    /** By application, as declared. */
    final Map<String, Gauge> gauges = new LinkedHashMap<>();

    private final World world;
    private final Map<String, Machine> machines = new LinkedHashMap<>();
    private final Map<List<String>, Stage> stages = new LinkedHashMap<>();

    Deployment(World world, Problem problem, Placement placement) {
        this.world = world;
        double largestTuple = problem.applications().stream()
                .flatMap(application -> application.streams().stream())
                .mapToDouble(Stream::size)
                .reduce(0, Math::max);
        network = new Network(world, problem.cluster(), largestTuple);
        for (Node declared : problem.cluster().nodes()) {
            for (Node node : declared.members()) {
                Network.Port port = network.newPort(node.rack(), node.bandwidth());
                machines.put(node.id(), new Machine(world, node, declared.id(), port));
            }
        }
        for (Link link : problem.cluster().links()) {
            network.connect(machine(link.from()).port, machine(link.to()).port, link);
            network.connect(machine(link.to()).port, machine(link.from()).port, link);
        }
        setStates(placement);
        problem.applications().forEach(application -> deploy(application, placement));
    }

    private void deploy(Application application, Placement placement) {
        String id = application.id();
        Gauge gauge = new Gauge();
        gauges.put(id, gauge);
        for (Operator operator : application.operators()) {
            Stage stage = new Stage(world, operator, gauge);
            stages.put(List.of(id, operator.id()), stage);
            for (int index = 0; index < operator.parallelism(); index++) {
                Machine machine = machine(placement.nodeOf(id, operator.id(), index));
                stage.workers[index] =
                        new Worker(world, network, Instance.of(id, operator.id(), index), stage, machine);
            }
            Collections.addAll(workers, stage.workers);
        }
        Map<Stage, List<Channel>> outputs = new HashMap<>();
        for (Stream stream : application.streams()) {
            Stage from = stage(id, stream.from());
            outputs.computeIfAbsent(from, unused -> new ArrayList<>())
                    .add(new Channel(stream, from, stage(id, stream.to())));
        }
        outputs.forEach(Stage::connect);
    }

    void setStates(Placement placement) {
        machines.forEach((id, machine) -> machine.setState(placement.states().getOrDefault(id, 0)));
        workers.forEach(Worker::refreshService);
    }

    Machine machine(String id) {
        return Objects.requireNonNull(machines.get(id));
    }

    Collection<Machine> machines() {
        return machines.values();
    }

    Stage stage(String application, String operator) {
        return Objects.requireNonNull(stages.get(List.of(application, operator)));
    }

    Collection<Stage> stages() {
        return stages.values();
    }
}
