package dev.slackline.internal.measure;

import java.util.List;

/**
 * One part of a measure that is above 0.
 *
 * @param places where it arises, with the instances that have a part in it
 * @param wording what is wrong, as a format of {@code needed} and {@code available}
 */
public record Breach(List<Place> places, double needed, double available, String wording) {

    public double excess() {
        return needed - available;
    }
}
