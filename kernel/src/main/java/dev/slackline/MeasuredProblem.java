package dev.slackline;

import dev.slackline.internal.fit.CostFit;
import dev.slackline.model.Counters;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Optional;

/** A problem whose costs and rates come from {@link Counters}. Immutable and thread-safe. */
public final class MeasuredProblem {
    private final CostFit.Answer answer;
    private final List<Counters> counters;

    MeasuredProblem(Problem problem, List<Counters> counters) {
        this.counters = List.copyOf(counters);
        answer = CostFit.fit(problem, this.counters);
    }

    /** The problem, with what was measured in place of what it had. */
    public Problem problem() {
        return answer.problem();
    }

    /** The placement that was running. Absent if the counters lack an instance. Makes a new one on each call. */
    public Optional<Placement> running() {
        if (!answer.whole()) {
            return Optional.empty();
        }
        Placement.Builder placement = Placement.builder();
        counters.forEach(row -> placement.assign(row.instance(), row.node()));
        return Optional.of(placement.build());
    }

    /** A sentence for each thing that could not be measured, or that the model does not give back. */
    public List<String> notes() {
        return answer.notes();
    }
}
