package dev.slackline.datasets.generator;

import dev.slackline.datasets.generator.Tile.Host;
import dev.slackline.model.Application;
import dev.slackline.model.Grouping;
import dev.slackline.model.Instance;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Stream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** A job of up to four operators. It is placed as it is drawn, and gets only rules that this placement keeps. */
final class TileJob {
    private static final List<Integer> WIDTHS = List.of(1, 2, 3, 4, 6);
    private static final List<Grouping> GROUPINGS = List.of(Grouping.SHUFFLE, Grouping.FIELDS, Grouping.FORWARD);
    private static final double HOT_SHARE = 0.1;
    private static final double ACCELERATION = 20;

    /** The most that a thread takes of a core of speed 1. On the slowest node it is still under the limit. */
    private static final double BUSIEST_THREAD = 0.45;

    /** An operator with the hosts of its instances. {@code skew} bounds the greatest rate of one over their mean. */
    private record Stage(String id, List<Host> hosts, double skew) {}

    private final Rng rng;
    private final List<Host> hosts;
    private final boolean namesNodes;
    private final String id;
    private final Application.Builder application;
    private final List<Stage> stages = new ArrayList<>();
    private final double rate;
    private int home;
    private int instances;

    /** @param namesNodes whether operators may single out nodes, by a cost or a label */
    TileJob(Rng rng, String id, List<Host> hosts, int mostInstances, boolean namesNodes) {
        this.rng = rng;
        this.id = id;
        this.hosts = hosts;
        this.namesNodes = namesNodes;
        application = Application.builder(id);
        rate = Rounding.down(rng.logUniform(1000, 10_000));
        home = rng.below(hosts.size());
        for (int left = 2 + rng.below(3); left > 0 && instances < mostInstances; left--) {
            addOperator(Math.min(rng.pick(WIDTHS), mostInstances - instances));
        }
        if (stages.size() > 1 && rng.chance(0.5)) {
            List<Stage> pair = rng.shuffled(stages);
            addAffinity(pair.get(0), pair.get(1));
        }
    }

    int instances() {
        return instances;
    }

    Application application() {
        return application.build();
    }

    void addTo(Placement.Builder placement) {
        for (Stage stage : stages) {
            for (int index = 0; index < stage.hosts.size(); index++) {
                placement.assign(Instance.of(id, stage.id, index), stage.hosts.get(index).id);
            }
        }
    }

    private void addOperator(int width) {
        String name = "o" + stages.size();
        Operator.Builder operator = Operator.builder(name).parallelism(width);
        double skew = 1;
        if (stages.isEmpty()) {
            operator.rate(rate);
        } else {
            skew = addInput(name, width);
        }
        double busy = rng.between(0.05, BUSIEST_THREAD) / skew;
        double work = Rounding.down(busy * width / rate);
        operator.work(work);
        if (rng.chance(0.1)) {
            operator.wait(Rounding.down(4 * work)).concurrency(16);
        }
        int memory = rng.chance(0.6) ? 1 + rng.below(3) : 0;
        if (memory > 0) {
            operator.demand(Tile.MEMORY, memory);
        }
        List<Host> chosen = place(width, busy, memory);
        addRules(operator, chosen, work);
        application.operator(operator.build());
        stages.add(new Stage(name, chosen, skew));
        instances += width;
    }

    /** Returns the receiver's skew. */
    private double addInput(String receiver, int width) {
        Stage sender = rng.chance(0.5) ? stages.get(stages.size() - 1) : rng.pick(stages);
        Grouping grouping = rng.pick(GROUPINGS);
        double hotShare = grouping == Grouping.FIELDS && rng.chance(0.3) ? HOT_SHARE : 0;
        application.stream(Stream.builder(sender.id, receiver)
                .grouping(grouping)
                .hotShare(hotShare)
                .size(Math.ceil(rng.logUniform(50, 2000)))
                .build());
        return grouping == Grouping.FORWARD ? sender.skew : 1 + hotShare * (width - 1);
    }

    /** First fit, mostly from where the operator before began. One operator in four is dealt out over the nodes. */
    private List<Host> place(int width, double busy, int memory) {
        home = rng.chance(0.25) ? rng.below(hosts.size()) : home;
        int stride = rng.chance(0.25) ? 1 : 0;
        List<Host> chosen = new ArrayList<>();
        for (int index = 0; index < width; index++) {
            int next = home + stride * index;
            int end = next + hosts.size();
            while (next < end && !hosts.get(next % hosts.size()).hasRoom(busy, memory)) {
                next++;
            }
            Host host = hosts.get(next % hosts.size());
            host.add(busy, memory);
            chosen.add(host);
        }
        return chosen;
    }

    private void addRules(Operator.Builder operator, List<Host> chosen, double work) {
        if (rng.chance(0.3) && mostAlike(chosen, host -> host.id) < chosen.size()) {
            operator.maxPerNode(mostAlike(chosen, host -> host.id));
        }
        if (rng.chance(0.4) && mostAlike(chosen, host -> host.rack) < chosen.size()) {
            operator.maxPerRack(mostAlike(chosen, host -> host.rack));
        }
        if (rng.chance(0.1) && namesNodes) {
            operator.requires(Tile.LABEL);
            chosen.forEach(host -> host.labelled = true);
        }
        if (rng.chance(0.15) && namesNodes) {
            operator.cost(rng.pick(chosen).id, Rounding.down(work / ACCELERATION));
        }
    }

    /** The strictest rule that the two operators keep, if any. */
    private void addAffinity(Stage a, Stage b) {
        List<String> pair = List.of(a.id, b.id);
        if (Collections.disjoint(racksOf(a), racksOf(b))) {
            application.apartRacks(pair);
        } else if (Collections.disjoint(a.hosts, b.hosts)) {
            application.apart(pair);
        } else if (mostAlike(a.hosts, host -> host.id) + mostAlike(b.hosts, host -> host.id)
                == a.hosts.size() + b.hosts.size()) {
            application.together(pair);
        }
    }

    private static List<String> racksOf(Stage stage) {
        return stage.hosts.stream().map(host -> host.rack).toList();
    }

    private static int mostAlike(List<Host> chosen, Function<Host, String> key) {
        List<String> keys = chosen.stream().map(key).toList();
        return keys.stream()
                .mapToInt(each -> Collections.frequency(keys, each))
                .max()
                .orElseThrow();
    }
}
