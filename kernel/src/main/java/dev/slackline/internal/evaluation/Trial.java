package dev.slackline.internal.evaluation;

/** The move or swap that is being priced: one vertex goes from its node to another, and in a swap a second comes back. */
final class Trial {
    static final int NONE = -1;

    int first;

    /** {@link #NONE} in a move. */
    int second;

    /** The present node of {@link #first}, and the different one that it goes to. */
    int home;

    int target;

    private final int[] nodeOf;

    Trial(int[] nodeOf) {
        this.nodeOf = nodeOf;
    }

    void setMove(int vertex, int node) {
        first = vertex;
        second = NONE;
        home = nodeOf[vertex];
        target = node;
    }

    /** The vertex that comes earlier in topological order becomes the first. */
    void setSwap(int a, int b) {
        first = Math.min(a, b);
        second = Math.max(a, b);
        home = nodeOf[first];
        target = nodeOf[second];
    }

    boolean isSwap() {
        return second != NONE;
    }

    boolean moves(int vertex) {
        return vertex == first || vertex == second;
    }

    int nodeAfter(int vertex) {
        return vertex == first ? target : vertex == second ? home : nodeOf[vertex];
    }
}
