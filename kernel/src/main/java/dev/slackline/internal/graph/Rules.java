package dev.slackline.internal.graph;

import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What operators ask of their nodes: eligibility, resources, spread, and affinity. */
public final class Rules {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    private static final int[] NONE = {};
    private static final double[] NO_DEMAND = {};

    /** How busy one thread may be. */
    public final double maxUtilization;

    /** The nodes that each operator may run on, ascending. Operators with equal conditions share one array. */
    public final int[][] eligibleNodes;

    /** The resources that some operator demands; the others never matter. */
    public final List<String> resourceNames = new ArrayList<>();

    /** By resource and node. */
    public final double[][] supply;

    /** The largest demand for each resource, against which an overflow is measured on a node that has none. */
    public final double[] largestDemand;

    /** By operator, side by side: the resources that each instance demands, and how much of each. */
    public final int[][] demandedResources;

    public final double[][] demands;

    /** By operator; {@link #UNLIMITED} if not set. */
    public final int[] maxPerNode;

    public final int[] maxPerRack;

    /** Groups of operators, and for each operator the groups that it is in. */
    public final int[][] together;

    public final int[][] togetherGroupsOf;
    public final int[][] apart;
    public final int[][] apartGroupsOf;

    /** Whether a rule counts the instances of an operator. The terms set it as they compile. */
    public final boolean[] counted;

    private final BitSet[] eligible;

    Rules(Problem problem, Operators operators, Nodes nodes) {
        maxUtilization = problem.cluster().maxUtilization();
        int count = operators.count;
        eligibleNodes = new int[count][];
        eligible = new BitSet[count];
        findEligibleNodes(operators, nodes);

        demandedResources = new int[count][];
        demands = new double[count][];
        listDemands(operators);
        supply = new double[resourceNames.size()][nodes.count];
        for (int r = 0; r < supply.length; r++) {
            for (int n = 0; n < nodes.count; n++) {
                supply[r][n] = nodes.declaration[n].resources().getOrDefault(resourceNames.get(r), 0.0);
            }
        }

        together = groups(problem, operators, true);
        togetherGroupsOf = memberships(together, count);
        apart = groups(problem, operators, false);
        apartGroupsOf = memberships(apart, count);
        largestDemand = new double[supply.length];
        maxPerNode = new int[count];
        maxPerRack = new int[count];
        counted = new boolean[count];
        for (int o = 0; o < count; o++) {
            for (int k = 0; k < demands[o].length; k++) {
                largestDemand[demandedResources[o][k]] =
                        Math.max(largestDemand[demandedResources[o][k]], demands[o][k]);
            }
            maxPerNode[o] = operators.declaration[o].maxPerNode().orElse(UNLIMITED);
            maxPerRack[o] = operators.declaration[o].maxPerRack().orElse(UNLIMITED);
        }
    }

    public boolean isEligible(int operator, int node) {
        return eligible[operator].get(node);
    }

    private void findEligibleNodes(Operators operators, Nodes nodes) {
        Map<List<Object>, Integer> firstWithConditions = new HashMap<>();
        for (int o = 0; o < operators.count; o++) {
            Operator operator = operators.declaration[o];
            if (o > 0
                    && operator.nodes().equals(operators.declaration[o - 1].nodes())
                    && operator.requires().equals(operators.declaration[o - 1].requires())) {
                eligible[o] = eligible[o - 1];
                eligibleNodes[o] = eligibleNodes[o - 1];
                continue;
            }
            Integer twin = firstWithConditions.putIfAbsent(List.of(operator.nodes(), operator.requires()), o);
            eligible[o] = twin == null ? eligibleSet(operator, nodes) : eligible[twin];
            eligibleNodes[o] = twin == null ? eligible[o].stream().toArray() : eligibleNodes[twin];
        }
    }

    private static BitSet eligibleSet(Operator operator, Nodes nodes) {
        BitSet set = new BitSet(nodes.count);
        set.set(0, nodes.count, operator.nodes().isEmpty());
        for (String id : operator.nodes().orElse(List.of())) {
            Arrays.stream(nodes.resolve(id)).forEach(set::set);
        }
        for (int n = set.nextSetBit(0); n >= 0; n = set.nextSetBit(n + 1)) {
            Node node = nodes.declaration[n];
            set.set(n, !node.draining() && node.labels().containsAll(operator.requires()));
        }
        return set;
    }

    private void listDemands(Operators operators) {
        Object2IntMap<String> numbers = new Object2IntOpenHashMap<>();
        for (int o = 0; o < operators.count; o++) {
            demandedResources[o] = NONE;
            demands[o] = NO_DEMAND;
            if (operators.declaration[o].demands().isEmpty()) {
                continue;
            }
            IntArrayList resources = new IntArrayList();
            DoubleArrayList amounts = new DoubleArrayList();
            for (Map.Entry<String, Double> demand :
                    operators.declaration[o].demands().entrySet()) {
                if (demand.getValue() > 0) {
                    if (!numbers.containsKey(demand.getKey())) {
                        numbers.put(demand.getKey(), resourceNames.size());
                        resourceNames.add(demand.getKey());
                    }
                    resources.add(numbers.getInt(demand.getKey()));
                    amounts.add(demand.getValue().doubleValue());
                }
            }
            demandedResources[o] = resources.toIntArray();
            demands[o] = amounts.toDoubleArray();
        }
    }

    private static int[][] groups(Problem problem, Operators operators, boolean together) {
        List<int[]> groups = new ArrayList<>();
        for (Application application : problem.applications()) {
            for (List<String> ids : together ? application.together() : application.apart()) {
                groups.add(ids.stream()
                        .mapToInt(id -> operators.find(application.id(), id))
                        .distinct()
                        .toArray());
            }
        }
        return groups.toArray(new int[0][]);
    }

    private static int[][] memberships(int[][] groups, int operatorCount) {
        int[][] groupsOf = new int[operatorCount][];
        Arrays.fill(groupsOf, NONE);
        for (int group = 0; group < groups.length; group++) {
            for (int operator : groups[group]) {
                groupsOf[operator] = Arrays.copyOf(groupsOf[operator], groupsOf[operator].length + 1);
                groupsOf[operator][groupsOf[operator].length - 1] = group;
            }
        }
        return groupsOf;
    }
}
