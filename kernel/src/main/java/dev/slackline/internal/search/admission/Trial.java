package dev.slackline.internal.search.admission;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.util.Residents;
import dev.slackline.internal.util.Tolerance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A placement of some applications, and what it breaks. Applications go by their numbers in the whole problem. */
public final class Trial {
    /** Of these applications alone. */
    public final Graph graph;

    public final RunningPlacement running;
    public final Solution solution;

    final BitSet applications;
    final List<Breach> breaches = new ArrayList<>();

    /** The number in the whole problem of each application of {@link #graph}. */
    private final int[] members;

    private final Map<List<Object>, Double> ratios = new HashMap<>();
    private final Map<String, BitSet> affectedByRule = new HashMap<>();

    /**
     * A violation in terms that hold across trials.
     *
     * @param owner the application whose own limit it is, or {@link ViolationRecord#NONE}
     * @param affected the applications that are not within their limits because of it
     */
    record Breach(ViolationRecord violation, List<Object> subject, int owner, BitSet affected) {
        /** Whether it is a limit whose breach hurts none but the owner. */
        boolean isPrivate() {
            return violation.rule() == Rule.THREAD || isServiceLevel();
        }

        boolean isServiceLevel() {
            return violation.rule().kind == Rule.Kind.SERVICE_LEVEL;
        }
    }

    Trial(BitSet applications, RunningPlacement running, Evaluation evaluation) {
        this.applications = applications;
        this.running = running;
        graph = evaluation.graph;
        solution = evaluation.solution();
        members = applications.stream().toArray();
        for (ViolationRecord violation : Terms.violations(evaluation)) {
            Breach breach = breach(violation, evaluation.loads.residents);
            breaches.add(breach);
            ratios.merge(breach.subject, violation.ratio(), Math::max);
            affectedByRule
                    .computeIfAbsent(violation.rule().label, rule -> new BitSet())
                    .or(breach.affected);
        }
    }

    /** The same applications, placed otherwise. */
    Trial at(Solution other) {
        return new Trial(applications, running, new Evaluation(graph).reset(other));
    }

    boolean holdsAll(BitSet some) {
        return some.stream().allMatch(applications::get);
    }

    /** The breaches that another trial lacks, or has to a lesser degree. */
    List<Breach> beyond(Trial other) {
        return breaches.stream().filter(breach -> !other.covers(breach)).toList();
    }

    boolean covers(Breach breach) {
        return has(breach) && !Tolerance.exceeds(breach.violation.ratio(), ratios.getOrDefault(breach.subject, 0.0));
    }

    /** Whether it breaks the same limit, to any degree. */
    boolean has(Breach breach) {
        return ratios.containsKey(breach.subject);
    }

    /** The applications that suffer from another trial's breach, and here keep that rule. */
    IntStream newlyAffectedBy(Breach breach) {
        BitSet already = affectedByRule.getOrDefault(breach.violation.rule().label, new BitSet());
        return breach.affected.stream().filter(application -> !already.get(application));
    }

    /** The node of each instance of one of its applications. */
    int[] nodesOf(int application) {
        int own = Arrays.binarySearch(members, application);
        return Arrays.copyOfRange(solution.nodeOf, graph.firstVertexOf[own], graph.firstVertexOf[own + 1]);
    }

    private Breach breach(ViolationRecord violation, Residents residents) {
        BitSet affected = new BitSet();
        int owner = ViolationRecord.NONE;
        int operator = ViolationRecord.NONE;
        if (violation.site().isPresent()) {
            ViolationRecord.Site site = violation.site().get();
            site.applications().forEach(application -> affected.set(members[application]));
            owner = affected.cardinality() == 1 ? affected.nextSetBit(0) : owner;
            return new Breach(violation, List.of(violation.rule().label, site.place()), owner, affected);
        }
        if (violation.application() != ViolationRecord.NONE) {
            owner = members[violation.application()];
            affected.set(owner);
            if (violation.operator() != ViolationRecord.NONE) {
                operator = graph.operators.declaredIndex[violation.operator()];
            }
        } else if (violation.node() != ViolationRecord.NONE && violation.rule().rank < Rule.BUILT_IN) {
            for (int vertex = residents.first(violation.node());
                    vertex != Residents.END;
                    vertex = residents.next(vertex)) {
                if (hasPartIn(violation, vertex)) {
                    affected.set(members[graph.applicationOf[vertex]]);
                }
            }
        } else {
            affected.or(applications);
        }
        int node = violation.rule() == Rule.THREAD ? ViolationRecord.NONE : violation.node();
        return new Breach(
                violation,
                List.of(violation.rule().label, owner, operator, node, violation.resource()),
                owner,
                affected);
    }

    private boolean hasPartIn(ViolationRecord violation, int vertex) {
        return violation.resource().isEmpty()
                || Arrays.stream(graph.dimensions.demanded[graph.operatorOf[vertex]])
                        .anyMatch(row -> row.name.equals(violation.resource().get()));
    }
}
