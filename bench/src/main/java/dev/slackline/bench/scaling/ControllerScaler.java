package dev.slackline.bench.scaling;

import dev.slackline.Options;
import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import dev.slackline.online.Rescale;

/** The {@code slackline} controller itself, on one node that has a core for every instance, so that there is no placement to search. */
final class ControllerScaler implements FluidModel.Scaler {
    private static final double SECONDS_PER_MINUTE = 60;

    private final Controller controller = Controller.builder("slackline")
            .options(Options.iterations(0).withThreads(1))
            .rescales(true)
            .build();

    private final boolean seesBacklog;

    ControllerScaler(boolean seesBacklog) {
        this.seesBacklog = seesBacklog;
    }

    @Override
    public int next(int minute, double rate, double backlog, int parallelism) {
        // A tuple takes a second, and a thread may be full: the fluid has no queues but the backlog.
        Problem problem = Problem.builder()
                .variability(0)
                .contention(false)
                .application(
                        "job",
                        job -> job.operator(
                                "keyed",
                                keyed -> keyed.work(1)
                                        .rate(rate)
                                        .partitions(FluidModel.KEY_GROUPS)
                                        .maxParallelism(FluidModel.KEY_GROUPS)
                                        .parallelism(parallelism)))
                .cluster(cluster -> cluster.maxUtilization(1).node("node", node -> node.cores(1e6)))
                .build();
        Placement.Builder running = Placement.builder();
        for (int index = 0; index < parallelism; index++) {
            running.assign(Instance.of("job", "keyed", index), "node");
        }
        Observation.Builder seen = Observation.builder(minute * SECONDS_PER_MINUTE, problem, running.build());
        if (seesBacklog) {
            seen.backlog("job", "keyed", backlog * SECONDS_PER_MINUTE);
        }
        Plan plan = controller.step(seen.build());
        return plan.rescales().stream().mapToInt(Rescale::after).findFirst().orElse(parallelism);
    }
}
