package dev.slackline.internal.graph;

import dev.slackline.model.Application;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What operators ask of their nodes: eligibility, spread and affinity. Amounts are in {@link Dimensions}. */
public final class Rules {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    private static final int[] NONE = {};

    /** The cluster's limit on a node's utilization. No {@link #threadLimit} is higher. */
    public final double maxUtilization;

    /**
     * By operator: the greatest fill of one instance. Under a {@code maxLatency} it stops where {@link Queueing} caps its times,
     * or a saturated queue would seem to meet the limit.
     */
    public final double[] threadLimit;

    /** The nodes that some instance of each operator may run on, ascending. Equal lists are one array. */
    public final int[][] eligibleNodes;

    /** By operator: the racks of those nodes if it has a {@link #rackSkew}, and otherwise none. */
    public final int[][] eligibleRacks;

    public final Cordons cordons;

    /** By operator; {@link #UNLIMITED} if not set. */
    public final int[] maxPerNode;

    public final int[] maxPerRack;
    public final int[] rackSkew;

    /** Groups of operators, and for each operator the groups that it is in. */
    public final int[][] together;

    public final int[][] togetherGroupsOf;
    public final int[][] apart;
    public final int[][] apartGroupsOf;
    public final int[][] apartRacks;
    public final int[][] apartRacksGroupsOf;

    /** Whether a rule counts the instances of an operator. The terms set it as they compile. */
    public final boolean[] counted;

    /** By vertex, if the {@link #cordons} are occupied. */
    final int[][] eligibleByVertex;

    private final BitSet[] eligible;
    private final Nodes nodes;

    Rules(Problem problem, Operators operators, Nodes nodes, Network network, Placement running, boolean queueing) {
        this.nodes = nodes;
        cordons = new Cordons(operators, nodes, running);
        maxUtilization = problem.cluster().maxUtilization();
        int count = operators.count;
        eligibleNodes = new int[count][];
        eligible = new BitSet[count];
        findEligibleNodes(operators);
        eligibleByVertex = cordons.occupied ? listByVertex(operators) : new int[0][];

        together = groups(problem, operators, Application::together);
        togetherGroupsOf = memberships(together, count);
        apart = groups(problem, operators, Application::apart);
        apartGroupsOf = memberships(apart, count);
        apartRacks = groups(problem, operators, Application::apartRacks);
        apartRacksGroupsOf = memberships(apartRacks, count);

        maxPerNode = new int[count];
        maxPerRack = new int[count];
        rackSkew = new int[count];
        eligibleRacks = new int[count][];
        IdentityHashMap<int[], int[]> racksOfNodes = new IdentityHashMap<>();
        counted = new boolean[count];
        threadLimit = new double[count];
        for (int o = 0; o < count; o++) {
            Application application = problem.applications().get(operators.applicationOf[o]);
            threadLimit[o] = queueing && application.maxLatency().isPresent()
                    ? Math.min(maxUtilization, Queueing.FULLEST)
                    : maxUtilization;
            maxPerNode[o] = operators.declaration[o].maxPerNode().orElse(UNLIMITED);
            maxPerRack[o] = operators.declaration[o].maxPerRack().orElse(UNLIMITED);
            rackSkew[o] = operators.declaration[o].rackSkew().orElse(UNLIMITED);
            eligibleRacks[o] = rackSkew[o] == UNLIMITED
                    ? NONE
                    : racksOfNodes.computeIfAbsent(
                            eligibleNodes[o],
                            list -> Arrays.stream(list)
                                    .map(node -> network.rackOf[node])
                                    .distinct()
                                    .toArray());
        }
    }

    /** Whether a node can hold anything: it is not draining, and not cordoned while empty. */
    public boolean isUsable(int node) {
        return nodes.declaration[node].cordoned()
                ? cordons.isOccupied(node) && !nodes.declaration[node].draining()
                : !nodes.declaration[node].draining();
    }

    /** Whether any instance of the operator may run there. {@link Graph#isEligible} answers for one. */
    public boolean isEligible(int operator, int node) {
        return eligible[operator].get(node);
    }

    /** Whether a rule keeps two different operators off one node. */
    public boolean areApart(int operator, int other) {
        return shareGroup(apartGroupsOf, operator, other) || shareGroup(apartRacksGroupsOf, operator, other);
    }

    private static boolean shareGroup(int[][] groupsOf, int operator, int other) {
        for (int group : groupsOf[operator]) {
            if (Arrays.binarySearch(groupsOf[other], group) >= 0) {
                return true;
            }
        }
        return false;
    }

    private void findEligibleNodes(Operators operators) {
        Map<List<Object>, Integer> firstWithConditions = new HashMap<>();
        Map<BitSet, int[]> listed = new HashMap<>();
        for (int o = 0; o < operators.count; o++) {
            Operator operator = operators.declaration[o];
            Set<String> costed = operator.hasOnlyCosts() ? operator.costs().keySet() : Set.of();
            BitSet held = cordons.nodesOf(o);
            Integer twin =
                    firstWithConditions.putIfAbsent(List.of(operator.nodes(), operator.requires(), costed, held), o);
            eligible[o] = twin == null ? eligibleSet(operator, nodes, held) : eligible[twin];
            eligibleNodes[o] = twin == null
                    ? listed.computeIfAbsent(eligible[o], set -> set.stream().toArray())
                    : eligibleNodes[twin];
        }
    }

    private int[][] listByVertex(Operators operators) {
        int[][] lists = new int[operators.firstVertex[operators.count]][];
        // Equal lists are one array, so its identity stands for its content.
        Map<List<Object>, int[]> known = new HashMap<>();
        for (int o = 0; o < operators.count; o++) {
            int[] ofOperator = eligibleNodes[o];
            operators
                    .instances(o)
                    .forEach(vertex -> lists[vertex] = known.computeIfAbsent(
                            List.of(ofOperator, cordons.nodeOf(vertex)),
                            key -> Arrays.stream(ofOperator)
                                    .filter(node -> !cordons.excludes(vertex, node))
                                    .toArray()));
        }
        return lists;
    }

    /** Takes the cordoned nodes that the operator holds. */
    private static BitSet eligibleSet(Operator operator, Nodes nodes, BitSet held) {
        BitSet set = new BitSet(nodes.count);
        set.set(0, nodes.count);
        operator.nodes().ifPresent(ids -> set.and(named(ids, nodes)));
        if (operator.hasOnlyCosts()) {
            set.and(named(operator.costs().keySet(), nodes));
        }
        for (int n = set.nextSetBit(0); n >= 0; n = set.nextSetBit(n + 1)) {
            Node node = nodes.declaration[n];
            set.set(
                    n,
                    !node.draining()
                            && (!node.cordoned() || held.get(n))
                            && node.labels().containsAll(operator.requires()));
        }
        return set;
    }

    private static BitSet named(Collection<String> ids, Nodes nodes) {
        BitSet set = new BitSet(nodes.count);
        ids.forEach(id -> Arrays.stream(nodes.resolve(id)).forEach(set::set));
        return set;
    }

    private static int[][] groups(
            Problem problem, Operators operators, Function<Application, List<List<String>>> field) {
        List<int[]> groups = new ArrayList<>();
        for (Application application : problem.applications()) {
            for (List<String> ids : field.apply(application)) {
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
