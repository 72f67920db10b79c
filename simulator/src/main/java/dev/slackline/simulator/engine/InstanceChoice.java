package dev.slackline.simulator.engine;

import dev.slackline.model.Operator;
import java.util.Arrays;
import java.util.List;

/** Draws one of an operator's instances, evenly or by weights. */
final class InstanceChoice {
    private final int instances;

    /** The running sum of the weights, which ends at 1; empty when they are even. */
    private final double[] cumulative;

    InstanceChoice(int instances, List<Double> weights) {
        this.instances = instances;
        cumulative = accumulate(weights);
    }

    /** By the partitions that each instance owns. */
    static InstanceChoice ofOwners(Operator operator) {
        int instances = operator.parallelism();
        return new InstanceChoice(
                instances,
                operator.partitions().isEmpty()
                        ? List.of()
                        : Arrays.stream(operator.shares(instances)).boxed().toList());
    }

    int draw(RandomStream random) {
        return cumulative.length == 0 ? random.below(instances) : drawWeighted(random);
    }

    private static double[] accumulate(List<Double> weights) {
        double largest = weights.stream().reduce(0.0, Math::max);
        double[] sums = new double[weights.size()];
        double sum = 0;
        for (int j = 0; j < sums.length; j++) {
            sum += weights.get(j) / largest;
            sums[j] = sum;
        }
        for (int j = 0; j < sums.length; j++) {
            sums[j] /= sum;
        }
        return sums;
    }

    /** Bisects for the first sum above a uniform point, so that a weight of 0 is never drawn. */
    private int drawWeighted(RandomStream random) {
        double point = random.uniform();
        int low = 0;
        int high = cumulative.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (cumulative[middle] > point) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
