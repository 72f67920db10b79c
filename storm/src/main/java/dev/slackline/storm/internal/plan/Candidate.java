package dev.slackline.storm.internal.plan;

/** A complete layout and its score. */
final class Candidate {
    final int[] layout;
    final Score score;

    Candidate(int[] layout, Score score) {
        this.layout = layout.clone();
        this.score = score;
    }

    /** This one, unless the other is strictly better. */
    Candidate orBetter(Candidate other) {
        return other.score.isBetterThan(score) ? other : this;
    }
}
