package dev.slackline.internal.term;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.tally.RackLinkLoads;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Link;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** All that passes between two racks in each direction stays within the {@code bandwidth} of their link. */
final class RackLinkTerm extends RuleTerm {
    RackLinkTerm() {
        super(Rule.RACK_LINK);
    }

    @Override
    protected boolean applies(Graph graph) {
        return graph.flows && Arrays.stream(graph.network.rackLinks.bandwidth).anyMatch(Double::isFinite);
    }

    /** Nodes of different racks never count as equal, so there is nothing to declare. */
    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        if (applies(graph)) {
            table.tally(TallyRow.of(() -> new RackLinkLoads(graph), vertex -> true, 1, 0)
                    .asRule(rule));
        }
    }

    @Override
    protected void report(Evaluation evaluation, List<ViolationRecord> found) {
        RackLinkLoads loads = Objects.requireNonNull(evaluation.loads.tallies.rackLinks);
        List<Link> links = evaluation.graph.problem.cluster().rackLinks();
        for (int channel = 0; channel < 2 * links.size(); channel++) {
            Link link = links.get(channel >> 1);
            double available = evaluation.graph.network.rackLinks.bandwidth[channel >> 1];
            if (Tolerance.exceeds(loads.carried(channel), available)) {
                boolean back = channel % 2 == 1;
                Shortfall bytes = Shortfall.of(loads.carried(channel), available);
                String message = "Rack " + Wording.quote(back ? link.to() : link.from()) + " sends "
                        + bytes.needed() + " bytes a second to rack "
                        + Wording.quote(back ? link.from() : link.to()) + ", and their link carries "
                        + bytes.available() + ".";
                found.add(ViolationRecord.ofProblem(rule, loads.carried(channel), available, message));
            }
        }
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        return Optional.empty();
    }
}
