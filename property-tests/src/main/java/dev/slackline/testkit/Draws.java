package dev.slackline.testkit;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The random choices for one part of a problem. Each feature has its own stream, so dropping one changes no other. */
final class Draws {
    private final long seed;
    private final Set<Feature> features;
    private final SplittableRandom random;

    Draws(long seed, Set<Feature> features) {
        this.seed = seed;
        this.features = features;
        random = new SplittableRandom(seed);
    }

    /** Uses a feature with some probability, if the problem has it. */
    void maybe(Feature feature, double probability, Consumer<Draws> use) {
        Draws own = of(feature);
        if (has(feature) && own.chance(probability)) {
            use.accept(own);
        }
    }

    /** Whether {@link #maybe} would use a feature. */
    boolean happens(Feature feature, double probability) {
        return has(feature) && of(feature).chance(probability);
    }

    /** The choices for one more part. */
    Draws part() {
        return new Draws(random.nextLong(), features);
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    int below(int end) {
        return random.nextInt(end);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    double exactly(double... choices) {
        return choices[below(choices.length)];
    }

    /** One of the choices, or with {@link Feature#ODD_NUMBERS} up to a quarter more. */
    double about(double... choices) {
        double stretch = 1 + random.nextDouble() / 4;
        return exactly(choices) * (has(Feature.ODD_NUMBERS) ? stretch : 1);
    }

    private Draws of(Feature feature) {
        return new Draws(seed * 1_000_003 + feature.name().hashCode(), features);
    }
}
