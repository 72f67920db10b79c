package dev.slackline.internal.term;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.GraphView;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.measure.Breach;
import dev.slackline.internal.measure.Declared;
import dev.slackline.internal.measure.NodesOver;
import dev.slackline.internal.measure.Place;
import dev.slackline.internal.measure.Spread;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.internal.state.Loads;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.UserRule;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Says where a whole placement breaks users' rules, and which applications have a part in that. */
public final class Breaches {
    /** Of places, applications or breaches in one message. */
    private static final int MOST_NAMED = 4;

    private final Graph graph;
    private final PlacementView placement;

    public Breaches(Loads loads) {
        graph = loads.graph;
        placement = new GraphView(graph, loads.nodeOf, loads.residents);
    }

    /** One violation for each breach of a hard rule whose excess is above 0. */
    List<ViolationRecord> of(UserRule declared, Rule rule, double excess) {
        String name = "Rule " + Wording.quote(rule.label) + " is broken";
        List<ViolationRecord> found = of(declared).stream()
                .map(breach -> new ViolationRecord(
                        rule,
                        breach.needed(),
                        breach.available(),
                        only(applications(breach)),
                        ViolationRecord.NONE,
                        ViolationRecord.NONE,
                        only(breach.places().stream()
                                .filter(place -> place.scope().equals(Scope.NODE))
                                .mapToInt(Place::node)
                                .toArray()),
                        rule.kind == Rule.Kind.CAPACITY ? Optional.of(rule.label) : Optional.empty(),
                        name + " " + words(breach) + ".",
                        Optional.of(site(declared, breach))))
                .toList();
        String ofFunction = name + ": its measure is " + Wording.number(excess) + " and must be 0.";
        return found.isEmpty() ? List.of(ViolationRecord.ofProblem(rule, excess, 0, ofFunction)) : found;
    }

    /** A sentence on the greatest breaches of a soft rule, after a space; empty for a function. */
    public String greatest(UserRule soft) {
        List<Breach> all = of(soft);
        Stream<String> greatestFirst = all.stream()
                .sorted(Comparator.comparingDouble(Breach::excess).reversed())
                .map(this::words);
        return all.isEmpty() ? "" : " It is broken " + few(greatestFirst, all.size(), "; ") + ".";
    }

    /** The words for a node's place under a user's limit that several nodes share, such as {@code rack "a"}. */
    public static String placeOf(Graph graph, Rule rule, int node) {
        Scope scope = graph.measureOf(rule).orElse(null) instanceof SumOver sum ? sum.scope() : Scope.NODE;
        return Place.name(scope, graph.nodes.declaration[node]);
    }

    private List<Breach> of(UserRule rule) {
        return rule.measure() instanceof Declared declared ? declared.breaches(placement) : List.of();
    }

    private ViolationRecord.Site site(UserRule rule, Breach breach) {
        boolean countsPlaces = rule.measure() instanceof Spread || rule.measure() instanceof NodesOver;
        Place first = breach.places().get(0);
        return new ViolationRecord.Site(
                countsPlaces ? Optional.empty() : first.scope().placeOf(placement.node(first.node())),
                IntList.of(applications(breach)));
    }

    private String words(Breach breach) {
        int[] applications = applications(breach);
        Stream<String> ids = Arrays.stream(applications).mapToObj(each -> Wording.quote(graph.applicationId(each)));
        Stream<String> places =
                breach.places().stream().map(place -> Place.name(place.scope(), placement.node(place.node())));
        Shortfall amounts = Shortfall.of(breach.needed(), breach.available());
        return (breach.places().get(0).scope().equals(Scope.RACK) ? "in " : "on ")
                + few(places, breach.places().size(), ", ")
                + (applications.length == 0 ? "" : " by " + few(ids, applications.length, ", "))
                + ": "
                + String.format(Locale.ROOT, breach.wording(), amounts.needed(), amounts.available());
    }

    private int[] applications(Breach breach) {
        return breach.places().stream()
                .flatMapToInt(place -> place.vertices().intStream())
                .map(vertex -> graph.applicationOf[vertex])
                .distinct()
                .sorted()
                .toArray();
    }

    private static int only(int[] numbers) {
        return numbers.length == 1 ? numbers[0] : ViolationRecord.NONE;
    }

    private static String few(Stream<String> names, int count, String separator) {
        return String.join(separator, names.limit(MOST_NAMED).toList())
                + (count > MOST_NAMED ? " and " + (count - MOST_NAMED) + " more" : "");
    }
}
