package dev.slackline.testkit;

import dev.slackline.model.Cluster;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;

/**
 * Generates problems that between them use every field of the model and both timings. Some have no feasible placement. A
 * failing one shrinks to fewer operators, nodes and fields. Thread-safe; the problems for a seed may change between releases.
 */
public final class Problems {
    private Problems() {}

    /** Up to 5 instances on up to 3 nodes: few enough for {@link Invariants#checkOptimal} to try every placement. */
    public static Arbitrary<Problem> tiny() {
        return of(Shape.TINY);
    }

    /** Up to 30 instances on up to 8 nodes. */
    public static Arbitrary<Problem> small() {
        return of(Shape.SMALL);
    }

    /** Up to 90 instances on up to 16 nodes, with all-to-all streams between operators of up to 22 instances. */
    public static Arbitrary<Problem> wide() {
        return of(Shape.WIDE);
    }

    /** Feasible problems of so many instances, each with a good placement to measure a search against. */
    public static Arbitrary<TiledProblem> tiled(int instances) {
        if (instances < 1) {
            throw new IllegalArgumentException("instances must be at least 1, but is " + instances);
        }
        return seed().map(seed -> new TiledProblem(instances, seed));
    }

    /** Objectives of one to three figures. */
    public static Arbitrary<Objective> objectives() {
        return Arbitraries.of(Outcome.FIGURES)
                .list()
                .uniqueElements()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(figures -> Objective.parse(String.join(",", figures)));
    }

    private static Arbitrary<Problem> of(Shape shape) {
        return of(shape, EnumSet.allOf(Feature.class));
    }

    static Arbitrary<Problem> of(Shape shape, Set<Feature> allowed) {
        return Combinators.combine(features(allowed), seed(), seeds(shape.operators()), seeds(shape.nodeEntries()))
                .as((used, whole, operators, nodes) ->
                        assemble(shape, new Draws(whole, used), parts(operators, used), parts(nodes, used)))
                .withoutEdgeCases();
    }

    /** Most problems get few kinds of limit, since with many hardly any would be feasible. */
    private static Arbitrary<Set<Feature>> features(Set<Feature> allowed) {
        List<Feature> limits = allowed.stream().filter(Feature::isLimit).toList();
        List<Feature> others =
                allowed.stream().filter(feature -> !feature.isLimit()).toList();
        return Combinators.combine(
                        Arbitraries.oneOf(subsets(limits, 2), subsets(limits, 4), subsets(limits, limits.size())),
                        subsets(others, others.size()))
                .as((some, more) -> Stream.concat(some.stream(), more.stream()).collect(Collectors.toSet()));
    }

    private static Arbitrary<Set<Feature>> subsets(List<Feature> features, int most) {
        return Arbitraries.subsetOf(features).ofMaxSize(most).withSizeDistribution(RandomDistribution.uniform());
    }

    private static Problem assemble(Shape shape, Draws whole, List<Draws> operators, List<Draws> nodes) {
        boolean pipelined = !whole.happens(Feature.EXCLUSIVE, 0.7);
        Cluster cluster = ClusterDraft.draw(shape, whole, nodes, pipelined);
        Problem.Builder problem = Problem.builder().cluster(cluster).contention(false);
        problem.timing(pipelined ? Timing.PIPELINED : Timing.EXCLUSIVE);
        whole.maybe(Feature.CONTENTION, 0.9, draws -> problem.contention(true));
        whole.maybe(Feature.VARIABILITY, 1, draws -> problem.variability(draws.about(0, 0, 0.5, 2)));

        List<ApplicationDraft> applications = new ArrayList<>();
        for (int count = whole.has(Feature.APPLICATIONS) ? (int) whole.exactly(1, 2, 2, 3) : 1; count > 0; count--) {
            applications.add(new ApplicationDraft(shape, cluster, pipelined));
        }
        int room = shape.instances();
        for (Draws operator : operators) {
            if (room > 0) {
                room -= operator.oneOf(applications).addOperator(operator, room);
            }
        }
        for (int k = 0; k < applications.size(); k++) {
            problem.application(applications.get(k).build("a" + k, whole.part()));
        }
        return problem.build();
    }

    private static List<Draws> parts(List<Long> seeds, Set<Feature> features) {
        return seeds.stream().map(seed -> new Draws(seed, features)).toList();
    }

    /** A seed for each part. Short lists are rare, yet a failure shrinks towards them. */
    private static Arbitrary<List<Long>> seeds(int most) {
        return Combinators.combine(
                        seed().list().ofMinSize(1).ofMaxSize(most).withSizeDistribution(RandomDistribution.uniform()),
                        seed().list().ofMaxSize(most / 2).withSizeDistribution(RandomDistribution.uniform()))
                .as((first, more) ->
                        Stream.concat(first.stream(), more.stream()).limit(most).toList());
    }

    /** It does not shrink: a smaller seed makes no simpler part. */
    private static Arbitrary<Long> seed() {
        return Arbitraries.randomValue(random -> random.nextLong());
    }
}
