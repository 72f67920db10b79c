package dev.slackline.internal.state;

import dev.slackline.internal.graph.CountMatrix;
import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * How many instances on a node an operator must be apart from, counted once for each group that says so.
 *
 * <p>A large group has a count for each node. A pair has none, since an operator may be in thousands of pairs: its rivals are
 * looked up on the node, or the node's operators among its rivals, whichever are fewer.
 */
final class Rivals {
    private static final int FEW = 4;

    private final CountMatrix instances;
    private final CountMatrix ofGroup;

    /** By operator: its groups of more than two, and the others in its pairs, ascending. */
    private final int[][] largeGroupsOf;

    private final int[][] pairedWith;

    /** By place: the operators there that are in a pair. Empty if no operator has more than a few. */
    private final IntArrayList[] present;

    /** Reads the instances of each operator in each place, which is a node or a rack. */
    Rivals(Graph graph, int[][] groups, int[][] groupsOf, CountMatrix instances, int places) {
        this.instances = instances;
        largeGroupsOf = groupsOf.clone();
        pairedWith = groupsOf.clone();
        long memberships = 0;
        boolean many = false;
        for (int operator = 0; operator < groupsOf.length; operator++) {
            if (groupsOf[operator].length > 0) {
                int own = operator;
                largeGroupsOf[operator] = Arrays.stream(groupsOf[operator])
                        .filter(group -> groups[group].length > 2)
                        .toArray();
                pairedWith[operator] = Arrays.stream(groupsOf[operator])
                        .filter(group -> groups[group].length == 2)
                        .map(group -> groups[group][0] + groups[group][1] - own)
                        .sorted()
                        .toArray();
                memberships += (long) graph.operators.parallelism(operator) * largeGroupsOf[operator].length;
                many |= pairedWith[operator].length > FEW;
            }
        }
        ofGroup = new CountMatrix(memberships == 0 ? 0 : groups.length, places, memberships);
        present = new IntArrayList[many ? places : 0];
        Arrays.setAll(present, place -> new IntArrayList());
    }

    long of(int operator, int place) {
        long rivals = 0;
        for (int group : largeGroupsOf[operator]) {
            rivals += ofGroup.get(group, place) - instances.get(operator, place);
        }
        int[] paired = pairedWith[operator];
        if (paired.length <= FEW || paired.length <= present[place].size()) {
            for (int rival : paired) {
                rivals += instances.get(rival, place);
            }
            return rivals;
        }
        for (int k = 0; k < present[place].size(); k++) {
            int other = present[place].getInt(k);
            for (int at = firstNotBelow(paired, other); at < paired.length && paired[at] == other; at++) {
                rivals += instances.get(other, place);
            }
        }
        return rivals;
    }

    /** Takes in an arrival (sign 1) or a departure (sign -1) in a place that had so many of the operator. */
    void update(int operator, int place, int sign, long before) {
        for (int group : largeGroupsOf[operator]) {
            ofGroup.add(group, place, sign);
        }
        if (present.length > 0 && pairedWith[operator].length > 0) {
            if (before == 0) {
                present[place].add(operator);
            } else if (before + sign == 0) {
                present[place].rem(operator);
            }
        }
    }

    void clear() {
        ofGroup.clear();
        Arrays.stream(present).forEach(IntArrayList::clear);
    }

    private static int firstNotBelow(int[] sorted, int key) {
        int at = Arrays.binarySearch(sorted, key);
        while (at > 0 && sorted[at - 1] == key) {
            at--;
        }
        return at < 0 ? sorted.length : at;
    }
}
