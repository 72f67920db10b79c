package dev.slackline;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.admission.Supply;
import dev.slackline.internal.search.admission.Supply.Shortage;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.term.ViolationRecord;
import dev.slackline.internal.term.Wording;
import dev.slackline.model.Application;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * The applications that a result leaves out, with one violation for each.
 *
 * @param proved whether no placement of all applications is feasible
 */
record Waiting(List<Violation> violations, boolean proved) {
    static final Waiting NONE = new Waiting(List.of(), false);

    /** Takes a run on the whole problem, the part that runs, and what each other application broke when it was tried. */
    static Waiting of(Run whole, Problem admitted, IntFunction<List<ViolationRecord>> brokenBy) {
        Graph graph = whole.graph;
        if (admitted.applications().size() == graph.applicationCount) {
            return NONE;
        }
        Set<String> ids = admitted.applications().stream().map(Application::id).collect(Collectors.toSet());
        BitSet running = new BitSet();
        for (int application = 0; application < graph.applicationCount; application++) {
            running.set(application, ids.contains(graph.applicationId(application)));
        }
        Supply supply = new Supply(whole.bounds().best);
        List<Violation> violations = new ArrayList<>();
        for (int waits = running.nextClearBit(0);
                waits < graph.applicationCount;
                waits = running.nextClearBit(waits + 1)) {
            List<Shortage> shortages = supply.shortages(waits, running);
            violations.add(violation(
                    graph.applicationId(waits),
                    shortages.isEmpty() ? List.of(inTrial(whole, brokenBy.apply(waits))) : shortages));
        }
        return new Waiting(
                List.copyOf(violations), whole.bounds().infeasibility().isPresent());
    }

    /** Those that wait in a given placement. */
    static Waiting in(Placement placement, Problem problem) {
        if (placement.waiting().isEmpty()) {
            return NONE;
        }
        Run whole = Options.iterations(0).startRun(problem, placement);
        return of(whole, problem.without(placement.waiting()), application -> List.of());
    }

    List<String> ids() {
        return violations.stream()
                .map(violation -> violation.application().orElseThrow())
                .toList();
    }

    private static Violation violation(String application, List<Shortage> shortages) {
        String words = shortages.stream().map(Shortage::words).collect(Collectors.joining("; "));
        return new Violation(
                Terms.WAITING,
                application,
                shortages.get(0),
                "Application " + Wording.quote(application) + " waits: " + words + ".");
    }

    /** For an application that the sums do not rule out: the first breach of each limit in the best placement found with it. */
    private static Shortage inTrial(Run whole, List<ViolationRecord> broken) {
        String verdict = whole.deadline.wasSeenToPass()
                ? "the search ended before it found room"
                : "the cluster has enough in all, and it is not proved that it cannot fit";
        if (broken.isEmpty()) {
            return new Shortage(Optional.empty(), 1, 0, verdict);
        }
        Set<List<Object>> seen = new HashSet<>();
        String breaches = broken.stream()
                .filter(violation -> seen.add(List.of(violation.rule().label, violation.resource())))
                .map(violation -> violation.rule().label + " (" + violation.message() + ")")
                .collect(Collectors.joining(" and "));
        ViolationRecord first = broken.get(0);
        return new Shortage(
                first.resource(),
                first.needed(),
                first.available(),
                "the best placement found with it breaks " + breaches + "; " + verdict);
    }
}
