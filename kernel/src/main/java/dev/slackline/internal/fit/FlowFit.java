package dev.slackline.internal.fit;

import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Application;
import dev.slackline.model.Counters;
import dev.slackline.model.Grouping;
import dev.slackline.model.Operator;
import dev.slackline.model.Stream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits one application's rates, selectivities, shares, sizes and skew to its counters. */
final class FlowFit {
    private final Function<String, OperatorCounters> counters;

    /** Takes a look-up by operator id. */
    FlowFit(Function<String, OperatorCounters> counters) {
        this.counters = counters;
    }

    Application fit(Application declared) {
        Map<String, List<Stream>> outputs = declared.streams().stream().collect(Collectors.groupingBy(Stream::from));
        Map<String, Double> inputs = new HashMap<>();
        for (Operator operator : declared.operators()) {
            OperatorCounters measured = counters.apply(operator.id());
            if (measured.hasRate()) {
                inputs.put(operator.id(), measured.tupleRate());
            }
        }
        Application flowing = declared.toBuilder()
                .operators(declared.operators().stream()
                        .map(operator -> withSelectivity(operator, outputs.containsKey(operator.id())))
                        .toList())
                .build()
                .withInputRates(inputs);
        return withSkew(withoutRoundOff(declared, withSizes(flowing)), inputs);
    }

    /** Rates, shares and sizes are scaled from the declared ones. Where that factor is 1, they keep every digit. */
    private static Application withoutRoundOff(Application declared, Application scaled) {
        List<Operator> operators = IntStream.range(0, declared.operators().size())
                .mapToObj(k -> {
                    Operator operator = scaled.operators().get(k);
                    return operator.toBuilder()
                            .rate(keptIfEqual(declared.operators().get(k).rate(), operator.rate()))
                            .build();
                })
                .toList();
        List<Stream> streams = IntStream.range(0, declared.streams().size())
                .mapToObj(k -> {
                    Stream stream = scaled.streams().get(k);
                    return stream.toBuilder()
                            .share(keptIfEqual(declared.streams().get(k).share(), stream.share()))
                            .size(keptIfEqual(declared.streams().get(k).size(), stream.size()))
                            .build();
                })
                .toList();
        return scaled.toBuilder().operators(operators).streams(streams).build();
    }

    private static double keptIfEqual(double declared, double scaled) {
        return Tolerance.compare(declared, scaled) == 0 ? declared : scaled;
    }

    private Operator withSelectivity(Operator operator, boolean sends) {
        OperatorCounters measured = counters.apply(operator.id());
        double in = measured.tupleRate();
        double out = measured.perSecond(Counters::tuplesOut);
        if (in > 0 && out > 0) {
            if (sends && !(measured.perSecond(Counters::bytesOut) > 0)) {
                measured.note("no bytes were counted; the sizes of its streams are kept");
            }
            return operator.toBuilder().selectivity(out / in).build();
        }
        if (in > 0 && sends) {
            measured.note("no tuple was counted out of it; its selectivity and the sizes of its streams are kept");
        }
        return operator;
    }

    /** No stream has counters of its own, so the declared sizes of a sender's streams keep their proportions. */
    private Application withSizes(Application application) {
        Map<Stream, Stream> sized = new HashMap<>();
        application.streams().stream()
                .collect(Collectors.groupingBy(Stream::from))
                .forEach((sender, streams) -> {
                    OperatorCounters measured = counters.apply(sender);
                    double size = measured.perSecond(Counters::bytesOut) / measured.perSecond(Counters::tuplesOut);
                    if (size > 0 && Double.isFinite(size)) {
                        double mean = streams.stream()
                                        .mapToDouble(s -> s.size() * s.share())
                                        .sum()
                                / streams.stream().mapToDouble(Stream::share).sum();
                        boolean declared = mean > 0 && streams.stream().allMatch(s -> s.size() > 0);
                        streams.forEach(s -> sized.put(
                                s,
                                s.toBuilder()
                                        .size(declared ? s.size() * size / mean : size)
                                        .build()));
                    }
                });
        return application.toBuilder()
                .streams(application.streams().stream()
                        .map(s -> sized.getOrDefault(s, s))
                        .toList())
                .build();
    }

    private Application withSkew(Application application, Map<String, Double> inputs) {
        Map<String, Operator> operators =
                application.operators().stream().collect(Collectors.toMap(Operator::id, operator -> operator));
        Map<String, List<Stream>> incoming =
                application.streams().stream().filter(s -> !s.feedback()).collect(Collectors.groupingBy(Stream::to));
        Map<String, double[]> rates = new HashMap<>();
        inputs.forEach((id, rate) -> rates.put(id, instanceRates(counters.apply(id), rate)));
        Map<String, SkewFit> skews = new HashMap<>();
        for (Operator operator : application.operators()) {
            double[] wanted = rates.get(operator.id());
            if (wanted == null) {
                continue;
            }
            List<Stream> streams = incoming.getOrDefault(operator.id(), List.of());
            if (!streams.isEmpty()
                    && operator.rate() > 0
                    && counters.apply(operator.id()).operator.rate() == 0) {
                counters.apply(operator.id())
                        .note("its streams bring no tuples in the model, so its input is a rate of its own");
            }
            double[] fixed = new double[wanted.length];
            for (Stream stream : streams) {
                double factor =
                        Objects.requireNonNull(operators.get(stream.from())).selectivity() * stream.share();
                double[] sent = Arrays.stream(rates.getOrDefault(stream.from(), new double[1]))
                        .map(rate -> rate * factor)
                        .toArray();
                SkewFit.addFixedFlow(stream.grouping(), sent, fixed);
            }
            double[] free = new double[wanted.length];
            Arrays.setAll(free, i -> Math.max(0, wanted[i] - fixed[i]));
            if (Arrays.stream(free).sum() > 0) {
                boolean keyed = streams.stream().anyMatch(s -> s.grouping() == Grouping.FIELDS);
                skews.put(operator.id(), new SkewFit(operator, free, keyed));
            }
        }
        return application.toBuilder()
                .operators(application.operators().stream()
                        .map(o -> skews.containsKey(o.id()) ? skews.get(o.id()).appliedToOperator() : o)
                        .toList())
                .streams(application.streams().stream()
                        .map(s -> skews.containsKey(s.to()) ? skews.get(s.to()).appliedTo(s) : s)
                        .toList())
                .build();
    }

    /**
     * The model has one cost for all tuples of an operator, so a key that costs more counts as more tuples: the rate is
     * split by work done. Where {@code costs} differ by node, or no work was counted, it is split by tuples.
     */
    private double[] instanceRates(OperatorCounters measured, double rate) {
        boolean byWork = measured.operator.costs().isEmpty() && measured.perSecond(measured::work) > 0;
        ToDoubleFunction<Counters> load = byWork ? measured::work : measured::tuples;
        double total = measured.perSecond(load);
        return measured.usable().stream()
                .mapToDouble(row -> rate * load.applyAsDouble(row) / row.seconds() / total)
                .toArray();
    }
}
