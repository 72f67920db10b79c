package dev.slackline.internal.search.admission;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.GraphView;
import dev.slackline.internal.measure.Near;
import dev.slackline.internal.measure.Spread;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** The hard rules that an application may be unable to keep alone: {@code near} and {@code spread}. */
final class Dependencies {
    private final List<Need> needs = new ArrayList<>();
    private final Priorities priorities;

    /** While a dependant runs, so must at least so many of the instances, which are counted by application. */
    private static final class Need {
        final int[] dependants;
        final int[] instances;
        final int least;

        Need(Graph graph, Selection dependants, Selection needed, int least) {
            this.dependants = Arrays.stream(GraphView.select(graph, dependants))
                    .map(vertex -> graph.applicationOf[vertex])
                    .distinct()
                    .toArray();
            this.least = least;
            instances = new int[graph.applicationCount];
            Arrays.stream(GraphView.select(graph, needed)).forEach(vertex -> instances[graph.applicationOf[vertex]]++);
        }

        boolean isUnmetBy(BitSet applications) {
            return Arrays.stream(dependants).anyMatch(applications::get)
                    && applications.stream().map(each -> instances[each]).sum() < least;
        }
    }

    Dependencies(Graph graph, Priorities priorities) {
        this.priorities = priorities;
        for (UserRule rule : graph.problem.rules()) {
            if (rule.kind() == UserRule.Kind.HARD && rule.measure() instanceof Near near) {
                needs.add(new Need(graph, near.some(), near.others(), 1));
            } else if (rule.kind() == UserRule.Kind.HARD && rule.measure() instanceof Spread spread) {
                needs.add(new Need(graph, spread.selection(), spread.selection(), spread.least()));
            }
        }
    }

    /** Some applications, and those of the candidates that they need, by tier. */
    BitSet withNeeded(BitSet some, IntPredicate candidates) {
        BitSet all = (BitSet) some.clone();
        for (Need need : needs) {
            priorities.tiers.stream()
                    .flatMap(List::stream)
                    .filter(each -> candidates.test(each) && need.instances[each] > 0)
                    .takeWhile(each -> need.isUnmetBy(all))
                    .forEach(all::set);
        }
        return all.equals(some) ? all : withNeeded(all, candidates);
    }
}
