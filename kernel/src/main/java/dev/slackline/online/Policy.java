package dev.slackline.online;

import dev.slackline.Result;
import java.util.Optional;

/** What sets one controller apart from the others: when it plans, and how. */
interface Policy {
    /** Is told of every observation, before the others are asked. */
    default void observe(Observation observation, Result minimal) {}

    /**
     * Why to plan now, if there is a reason.
     *
     * @param minimal the model's figures if only forced moves are made
     * @param drift what has changed since the last plan, if anything has
     */
    Optional<String> trigger(Observation observation, Result minimal, Optional<String> drift);

    /** A placement within the budget that is worth its moves, or else one with forced moves alone. It may have other widths. */
    Result plan(Observation observation, Result minimal);
}
