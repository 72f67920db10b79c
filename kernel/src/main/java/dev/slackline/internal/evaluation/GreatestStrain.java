package dev.slackline.internal.evaluation;

import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Residents;
import dev.slackline.internal.util.Worklist;

/** The strain of a whole placement. A reading is linear in the nodes, and in what those that have changed hold. */
final class GreatestStrain {
    private final Loads loads;
    private final Worklist staleNodes;

    /** By node: the greatest fill of a resident. */
    private final double[] fullestThread;

    GreatestStrain(Loads loads) {
        this.loads = loads;
        staleNodes = new Worklist(loads.graph.nodes.count);
        fullestThread = new double[loads.graph.nodes.count];
    }

    void invalidate(int node) {
        staleNodes.add(node);
    }

    void invalidateAll() {
        staleNodes.addRange(0, fullestThread.length);
    }

    double value() {
        Residents residents = loads.residents;
        for (int node = staleNodes.pollFirst(); node >= 0; node = staleNodes.pollFirst()) {
            fullestThread[node] = 0;
            for (int vertex = residents.first(node); vertex != Residents.END; vertex = residents.next(vertex)) {
                fullestThread[node] = Math.max(fullestThread[node], loads.graph.fill(vertex, loads.service[vertex]));
            }
        }
        double strain = 0;
        for (int node = 0; node < fullestThread.length; node++) {
            if (residents.count(node) > 0) {
                strain = Math.max(strain, Math.max(fullestThread[node], loads.strains.ofNode(node)));
            }
        }
        return strain;
    }
}
