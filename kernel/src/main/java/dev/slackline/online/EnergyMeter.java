package dev.slackline.online;

import dev.slackline.NodeResult;
import dev.slackline.Result;
import dev.slackline.model.Cluster;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.PowerState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The energy of a cluster over a trace of loads: Re-Stream's equations 25 and 26. Each reading holds until the next of its
 * node, and a node draws nothing before its first. Times are in seconds and must not run backwards. A bad argument throws
 * {@link InvalidInputException} and records nothing. Not thread-safe.
 *
 * <pre>{@code
 * EnergyMeter meter = new EnergyMeter(problem.cluster());
 * meter.record(0, "worker-0", 0, 0.25);
 * meter.switchOff(60, "worker-0");
 * double joules = meter.joules(120);
 * }</pre>
 */
public final class EnergyMeter {
    private static final String PLACE = "energy meter";

    private final Map<String, NodeMeter> meters = new LinkedHashMap<>();
    private double latest = -Double.MAX_VALUE;

    private static final class NodeMeter {
        final Node node;
        double since;
        double watts;
        double joulesBefore;

        NodeMeter(Node node) {
            this.node = node;
        }

        double joules(double time) {
            return watts == 0 ? joulesBefore : Math.min(Double.MAX_VALUE, joulesBefore + watts * (time - since));
        }

        void draw(double time, double power) {
            joulesBefore = joules(time);
            since = time;
            watts = power;
        }
    }

    /** Starts with every node off. */
    public EnergyMeter(Cluster cluster) {
        cluster.members().forEach(node -> meters.put(node.id(), new NodeMeter(node)));
    }

    /**
     * Says that from this time on a node is on.
     *
     * @param state 0 for full speed, or k for the k-th of {@link Node#lowerStates()}
     * @param utilization the used share of its cores; more than 1 draws no more than 1 does
     */
    public void record(double time, String node, int state, double utilization) {
        NodeMeter meter = meter(node);
        double watts = watts(meter.node, state, utilization);
        latest = checked(time);
        meter.draw(time, watts);
    }

    /** Says that from this time on each node draws what it does in a result, and that the others are off. */
    public void record(double time, Result result) {
        result.nodes().forEach(node -> meter(node.id()));
        latest = checked(time);
        meters.values().forEach(meter -> meter.draw(time, 0));
        for (NodeResult node : result.nodes()) {
            meter(node.id()).draw(time, node.power());
        }
    }

    /** Says that from this time on a node draws nothing. */
    public void switchOff(double time, String node) {
        NodeMeter meter = meter(node);
        latest = checked(time);
        meter.draw(time, 0);
    }

    /** The joules that one node has drawn up to a time, which must not be before the last reading. */
    public double joules(double time, String node) {
        return meter(node).joules(checked(time));
    }

    /** The joules that all nodes have drawn up to a time, which must not be before the last reading. */
    public double joules(double time) {
        double until = checked(time);
        return Math.min(
                Double.MAX_VALUE,
                meters.values().stream()
                        .mapToDouble(meter -> meter.joules(until))
                        .sum());
    }

    private static double watts(Node node, int state, double utilization) {
        List<PowerState> lower = node.lowerStates();
        if (state < 0 || state > lower.size()) {
            throw new InvalidInputException(
                    PLACE + ", " + node, "it has no state " + state + "; its last is " + lower.size());
        }
        if (!(utilization >= 0)) {
            throw new InvalidInputException(
                    PLACE + ", " + node, "the utilization must be 0 or more, but is " + utilization);
        }
        double idle = state == 0 ? node.idlePower() : lower.get(state - 1).idlePower();
        double full = state == 0 ? node.maxPower() : lower.get(state - 1).maxPower();
        return idle + (full - idle) * Math.min(1, utilization);
    }

    private NodeMeter meter(String node) {
        NodeMeter meter = meters.get(node);
        if (meter == null) {
            throw InvalidInputException.unknown(PLACE, "node", node, meters.keySet());
        }
        return meter;
    }

    private double checked(double time) {
        if (!Double.isFinite(time)) {
            throw new InvalidInputException(PLACE, "the time must be finite, but is " + time);
        }
        if (time < latest) {
            throw new InvalidInputException(
                    PLACE, "the time is " + time + " s, but the last reading was at " + latest + " s");
        }
        return time;
    }
}
