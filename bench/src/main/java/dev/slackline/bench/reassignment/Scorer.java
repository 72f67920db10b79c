package dev.slackline.bench.reassignment;

import dev.slackline.bench.reassignment.Challenge.Balance;
import dev.slackline.bench.reassignment.Challenge.Machine;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The challenge's definition of an assignment's cost. It shares no arithmetic with the solvers that it judges. */
final class Scorer {
    private final Challenge challenge;
    private final int[] machineOf;

    private Scorer(Challenge challenge, int[] machineOf) {
        this.challenge = challenge;
        this.machineOf = machineOf;
    }

    /** Absent if the assignment breaks a constraint. */
    static OptionalLong cost(Challenge challenge, int[] machineOf) {
        Scorer scorer = new Scorer(challenge, machineOf);
        return scorer.keepsCapacities() && scorer.keepsServiceRules()
                ? OptionalLong.of(scorer.loadAndBalanceCost() + scorer.moveCosts())
                : OptionalLong.empty();
    }

    private long usage(int machine, int resource, boolean withThoseThatLeft) {
        return IntStream.range(0, machineOf.length)
                .filter(p -> machineOf[p] == machine || (withThoseThatLeft && challenge.original[p] == machine))
                .mapToLong(p -> challenge.processes.get(p).requirement()[resource])
                .sum();
    }

    private boolean keepsCapacities() {
        return IntStream.range(0, challenge.machines.size())
                .allMatch(m -> IntStream.range(0, challenge.resources.size())
                        .allMatch(r -> usage(m, r, challenge.resources.get(r).isTransient())
                                <= challenge.machines.get(m).capacity()[r]));
    }

    private boolean keepsServiceRules() {
        List<Set<Integer>> machines = sets();
        List<Set<Integer>> locations = sets();
        List<Set<Integer>> neighbourhoods = sets();
        boolean conflict = false;
        for (int p = 0; p < machineOf.length; p++) {
            int service = challenge.processes.get(p).service();
            Machine machine = challenge.machines.get(machineOf[p]);
            conflict |= !machines.get(service).add(machineOf[p]);
            locations.get(service).add(machine.location());
            neighbourhoods.get(service).add(machine.neighbourhood());
        }
        return !conflict
                && IntStream.range(0, challenge.services.size())
                        .allMatch(s -> locations.get(s).size()
                                        >= challenge.services.get(s).leastLocations()
                                && Arrays.stream(challenge.services.get(s).needs())
                                        .allMatch(needed ->
                                                neighbourhoods.get(needed).containsAll(neighbourhoods.get(s))));
    }

    private List<Set<Integer>> sets() {
        return Stream.<Set<Integer>>generate(HashSet::new)
                .limit(challenge.services.size())
                .toList();
    }

    private long loadAndBalanceCost() {
        long cost = 0;
        for (int m = 0; m < challenge.machines.size(); m++) {
            Machine machine = challenge.machines.get(m);
            for (int r = 0; r < challenge.resources.size(); r++) {
                cost += challenge.resources.get(r).loadWeight()
                        * Math.max(0, usage(m, r, false) - machine.safetyCapacity()[r]);
            }
            for (Balance balance : challenge.balances) {
                long first = machine.capacity()[balance.first()] - usage(m, balance.first(), false);
                long second = machine.capacity()[balance.second()] - usage(m, balance.second(), false);
                cost += balance.weight() * Math.max(0, balance.target() * first - second);
            }
        }
        return cost;
    }

    private long moveCosts() {
        long ofProcesses = 0;
        long ofMachines = 0;
        int[] movedOfService = new int[challenge.services.size()];
        for (int p = 0; p < machineOf.length; p++) {
            ofMachines += challenge.machines.get(challenge.original[p]).moveCostTo()[machineOf[p]];
            if (machineOf[p] != challenge.original[p]) {
                ofProcesses += challenge.processes.get(p).moveCost();
                movedOfService[challenge.processes.get(p).service()]++;
            }
        }
        return challenge.processMoveWeight * ofProcesses
                + challenge.machineMoveWeight * ofMachines
                + challenge.serviceMoveWeight
                        * Arrays.stream(movedOfService).max().orElse(0);
    }
}
