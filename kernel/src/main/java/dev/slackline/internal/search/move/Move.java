package dev.slackline.internal.search.move;

/** One kind of change with which a trial begins. */
public interface Move {
    /** Makes a random change without committing it. Returns false if it has found none that could end under the threshold. */
    boolean make(double threshold);
}
