package dev.slackline.bench.reassignment;

import ai.timefold.solver.core.api.score.buildin.hardsoftlong.HardSoftLongScore;
import ai.timefold.solver.core.api.score.calculator.IncrementalScoreCalculator;
import dev.slackline.bench.reassignment.Challenge.Balance;
import dev.slackline.bench.reassignment.Challenge.Machine;
import dev.slackline.bench.reassignment.WithTimefold.Assignment;
import dev.slackline.bench.reassignment.WithTimefold.PlacedProcess;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Timefold's fastest kind of scoring, on arrays: a change reads one machine and one service. */
public final class IncrementalScorer implements IncrementalScoreCalculator<Assignment, HardSoftLongScore> {
    private @Nullable Counts counts;

    @Override
    public void resetWorkingSolution(Assignment assignment) {
        counts = new Counts(assignment.challenge);
        assignment.processes.forEach(this::afterEntityAdded);
    }

    @Override
    public void beforeEntityAdded(Object entity) {}

    @Override
    public void afterEntityAdded(Object entity) {
        Objects.requireNonNull(counts).update((PlacedProcess) entity, 1);
    }

    @Override
    public void beforeVariableChanged(Object entity, String variable) {
        beforeEntityRemoved(entity);
    }

    @Override
    public void afterVariableChanged(Object entity, String variable) {
        afterEntityAdded(entity);
    }

    @Override
    public void beforeEntityRemoved(Object entity) {
        Objects.requireNonNull(counts).update((PlacedProcess) entity, -1);
    }

    @Override
    public void afterEntityRemoved(Object entity) {}

    @Override
    public HardSoftLongScore calculateScore() {
        Counts now = Objects.requireNonNull(counts);
        return HardSoftLongScore.of(-now.hard, -now.soft - now.challenge.serviceMoveWeight * now.mostMoved);
    }

    private static final class Counts {
        final Challenge challenge;
        final int[][] neededBy;
        final long[] loadWeight;
        final boolean[] isTransient;

        /** By machine and resource: the use, and that with what has left. By machine: its parts in the score. */
        final long[][] used;

        final long[][] held;
        final long[] hardOf;
        final long[] softOf;

        /** By service, and then by machine, location and neighbourhood. */
        final int[][] onMachine;

        final int[][] inLocation;
        final int[][] inNeighbourhood;
        final int[] locations;
        final int[] moved;

        /** By a number of moves: the services that have so many. */
        final int[] servicesMoving;

        int mostMoved;
        long hard;
        long soft;

        Counts(Challenge challenge) {
            this.challenge = challenge;
            int machines = challenge.machines.size();
            int services = challenge.services.size();
            loadWeight = challenge.resources.stream()
                    .mapToLong(Challenge.Resource::loadWeight)
                    .toArray();
            isTransient = new boolean[loadWeight.length];
            used = new long[machines][loadWeight.length];
            held = new long[machines][loadWeight.length];
            for (int r = 0; r < loadWeight.length; r++) {
                isTransient[r] = challenge.resources.get(r).isTransient();
                for (int p = 0; p < challenge.original.length; p++) {
                    held[challenge.original[p]][r] += challenge.processes.get(p).requirement()[r];
                }
            }
            hardOf = new long[machines];
            softOf = new long[machines];
            onMachine = new int[services][machines];
            inLocation = new int[services][machines];
            inNeighbourhood = new int[services][machines];
            locations = new int[services];
            moved = new int[services];
            servicesMoving = new int[challenge.original.length + 1];
            neededBy = new int[services][];
            Arrays.setAll(
                    neededBy,
                    needed -> IntStream.range(0, services)
                            .flatMap(
                                    s -> Arrays.stream(challenge.services.get(s).needs())
                                            .filter(each -> each == needed)
                                            .map(each -> s))
                            .toArray());
            hard = challenge.services.stream()
                    .mapToLong(Challenge.Service::leastLocations)
                    .sum();
            IntStream.range(0, machines).forEach(this::score);
        }

        void update(PlacedProcess process, int sign) {
            int m = process.machine;
            Challenge.ProcessSpec given = challenge.processes.get(process.number);
            boolean away = m != challenge.original[process.number];
            for (int r = 0; r < loadWeight.length; r++) {
                used[m][r] += sign * given.requirement()[r];
                held[m][r] += away ? sign * given.requirement()[r] : 0;
            }
            score(m);
            updateService(given.service(), m, sign);
            if (away) {
                soft += sign * challenge.moveCost(process.number, m);
                servicesMoving[moved[given.service()]]--;
                moved[given.service()] += sign;
                servicesMoving[moved[given.service()]]++;
                mostMoved = Math.max(mostMoved, moved[given.service()]);
                mostMoved -= mostMoved > 0 && servicesMoving[mostMoved] == 0 ? 1 : 0;
            }
        }

        private void updateService(int s, int m, int sign) {
            Machine machine = challenge.machines.get(m);
            hard += isOnlyOne(onMachine[s], m, sign) ? 0 : sign;
            if (isOnlyOne(inLocation[s], machine.location(), sign)) {
                int without = sign > 0 ? locations[s]++ : --locations[s];
                hard -= without < challenge.services.get(s).leastLocations() ? sign : 0;
            }
            int around = machine.neighbourhood();
            if (isOnlyOne(inNeighbourhood[s], around, sign)) {
                for (int needed : challenge.services.get(s).needs()) {
                    hard += needed != s && inNeighbourhood[needed][around] == 0 ? sign : 0;
                }
                for (int needing : neededBy[s]) {
                    hard -= needing != s && inNeighbourhood[needing][around] > 0 ? sign : 0;
                }
            }
        }

        /** Counts an arrival or a departure, and says whether no other is there. */
        private static boolean isOnlyOne(int[] counts, int at, int sign) {
            return (sign > 0 ? counts[at]++ : --counts[at]) == 0;
        }

        private void score(int m) {
            Machine machine = challenge.machines.get(m);
            long over = 0;
            long cost = 0;
            for (int r = 0; r < loadWeight.length; r++) {
                over += Math.max(0, (isTransient[r] ? held[m][r] : used[m][r]) - machine.capacity()[r]);
                cost += loadWeight[r] * Math.max(0, used[m][r] - machine.safetyCapacity()[r]);
            }
            for (int k = 0; k < challenge.balances.size(); k++) {
                Balance balance = challenge.balances.get(k);
                long wanted = balance.target() * (machine.capacity()[balance.first()] - used[m][balance.first()]);
                cost += balance.weight()
                        * Math.max(0, wanted - machine.capacity()[balance.second()] + used[m][balance.second()]);
            }
            hard += over - hardOf[m];
            soft += cost - softOf[m];
            hardOf[m] = over;
            softOf[m] = cost;
        }
    }
}
