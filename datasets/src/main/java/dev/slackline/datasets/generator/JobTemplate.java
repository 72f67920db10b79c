package dev.slackline.datasets.generator;

import static dev.slackline.model.Grouping.FIELDS;
import static dev.slackline.model.Grouping.FORWARD;
import static dev.slackline.model.Grouping.GLOBAL;
import static dev.slackline.model.Grouping.SHUFFLE;

import dev.slackline.model.Grouping;
import java.util.ArrayList;
import java.util.List;

/** A typical job of a fleet, with median costs. Each step reads only earlier ones, and none has two forward inputs. */
record JobTemplate(List<Step> steps) {
    static final String ACKER = "acker";

    /** An operator, with seconds for each tuple and megabytes for each instance. A source has no inputs. */
    record Step(String id, double work, double selectivity, double memory, List<Input> inputs) {}

    /** A stream from the step at that position, with bytes for each tuple. */
    record Input(int from, Grouping grouping, double size) {}

    static final List<JobTemplate> COMMON = List.of(
            of(
                    step("read", 15e-6, 1, 256),
                    step("parse", 30e-6, 0.8, 256, new Input(0, FORWARD, 900)),
                    step("window", 100e-6, 0.02, 1536, new Input(1, FIELDS, 400)),
                    step("write", 90e-6, 1, 256, new Input(2, SHUFFLE, 200))),
            of(
                    step("read", 20e-6, 1, 256),
                    step("enrich", 250e-6, 1, 512, new Input(0, SHUFFLE, 800)),
                    step("score", 350e-6, 0.05, 1024, new Input(1, FORWARD, 2000)),
                    step("alert", 100e-6, 1, 256, new Input(2, SHUFFLE, 500))),
            of(
                    step("read", 20e-6, 1, 256),
                    step("clean", 40e-6, 0.9, 256, new Input(0, FORWARD, 1200)),
                    step("archive", 60e-6, 1, 512, new Input(1, FORWARD, 800)),
                    step("count", 25e-6, 0.01, 1024, new Input(1, FIELDS, 80)),
                    step("top", 20e-6, 1, 512, new Input(3, GLOBAL, 150))),
            of(
                    step("left", 25e-6, 1, 192),
                    step("right", 25e-6, 0.2, 192),
                    step("join", 60e-6, 0.7, 1024, new Input(0, FIELDS, 700), new Input(1, FIELDS, 400)),
                    step("sum", 70e-6, 0.1, 768, new Input(2, FORWARD, 400)),
                    step("write", 70e-6, 1, 256, new Input(3, FIELDS, 200))),
            of(
                    step("read", 12e-6, 0.02, 256),
                    step("decode", 3e-3, 1, 512, new Input(0, SHUFFLE, 25_000)),
                    step("resize", 1.5e-3, 1, 512, new Input(1, FORWARD, 60_000)),
                    step("infer", 1.2e-3, 1, 2048, new Input(2, FORWARD, 5000)),
                    step("write", 50e-6, 1, 256, new Input(3, SHUFFLE, 150))),
            of(
                    step("read", 20e-6, 1, 256),
                    step("split", 50e-6, 4, 256, new Input(0, FORWARD, 130)),
                    step("count", 10e-6, 1, 512, new Input(1, FIELDS, 20))));

    /** Its first two steps fit on a gateway, and send on far fewer bytes than pass between them. */
    static final JobTemplate SENSORS = of(
            step("sense", 40e-6, 1, 128),
            step("filter", 80e-6, 0.05, 256, new Input(0, FORWARD, 1200)),
            step("store", 200e-6, 1, 2048, new Input(1, FIELDS, 400)));

    private static JobTemplate of(Step... steps) {
        return new JobTemplate(List.of(steps));
    }

    private static Step step(String id, double work, double selectivity, double memory, Input... inputs) {
        return new Step(id, work, selectivity, memory, List.of(inputs));
    }

    /** Adds an acker, to which the first and the last step report. */
    JobTemplate withAcker() {
        List<Step> all = new ArrayList<>(steps);
        all.add(step(ACKER, 1.5e-6, 0.2, 128, new Input(0, FIELDS, 30), new Input(steps.size() - 1, FIELDS, 30)));
        return new JobTemplate(all);
    }
}
