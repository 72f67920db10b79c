package dev.slackline.storm.internal.cluster;

import dev.slackline.model.Node;
import java.util.List;
import java.util.Map;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * What one supervisor has for one topology.
 *
 * @param machine its speed, cores, rack and the like; no resources
 * @param limits its capacity less what other topologies declare
 * @param room its capacity less all that they request, default figures included
 * @param slots the topology's own, then the free ones
 */
public record ResourceOffer(
        Node machine,
        Preference preference,
        Map<String, Double> limits,
        Map<String, Double> room,
        List<WorkerSlot> slots) {

    /** From most to least preferred. */
    public enum Preference {
        FAVORED,
        NEUTRAL,
        /** Unfavored by the topology, or taken off the blacklist only because slots are short. */
        UNFAVORED,
        BLACKLISTED,
        /** Gone, while its workers live on. */
        GONE
    }

    /** A supervisor that has nothing to give beyond the workers in those slots. */
    public static ResourceOffer none(Node machine, List<WorkerSlot> slots) {
        return new ResourceOffer(machine, Preference.GONE, Map.of(), Map.of(), slots);
    }

    public String id() {
        return machine.id();
    }

    public boolean isAtLeast(Preference worst) {
        return preference.compareTo(worst) <= 0;
    }

    /** Cores at speed 1. */
    public double power() {
        return machine.cores() * machine.speed();
    }
}
