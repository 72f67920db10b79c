package dev.slackline.storm;

import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.ClusterSnapshot;
import dev.slackline.storm.internal.config.Deadline;
import dev.slackline.storm.internal.plan.Planner;
import dev.slackline.storm.internal.plan.SchedulingRound;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.resource.SchedulingResult;
import org.apache.storm.scheduler.resource.SchedulingStatus;
import org.apache.storm.scheduler.resource.strategies.scheduling.IStrategy;

/**
 * Slackline's placement under Storm's Resource Aware Scheduler, which keeps its priorities and eviction. Name this class
 * in {@code topology.scheduler.strategy}.
 *
 * <p>A strategy is asked only while executors are unassigned, so this one measures nothing and never moves a running
 * executor. That scheduler counts default figures as requests, so here they are limits too. It is not thread-safe; Storm makes one for each use.
 */
public final class SlacklineStrategy implements IStrategy {
    private Map<String, Object> conf = Map.of();

    /** Called by Storm. */
    public SlacklineStrategy() {}

    /** Takes the cluster's {@code slackline.*} settings. */
    @Override
    public void prepare(Map<String, Object> conf) {
        this.conf = conf;
    }

    /** Assigns all of a topology's unassigned executors, or none and says what is short. */
    @Override
    public SchedulingResult schedule(Cluster cluster, TopologyDetails topology) {
        var round = new SchedulingRound(new ClusterSnapshot(cluster, conf, id -> Optional.empty(), true), topology);
        if (round.settings.rebalance) {
            round.warn("Ignored slackline.rebalance: it needs SlacklineScheduler as storm.scheduler");
        }
        var planner = new Planner(round, Assignment.NONE, Deadline.ofRound(System::nanoTime));
        Optional<Assignment> plan = planner.complete();
        plan.ifPresent(assignment -> assignment.commit(cluster, topology.getId(), round.running));
        RoundFiles.write(round, plan.orElse(Assignment.NONE));
        return plan.map(assignment -> SchedulingResult.success(round.status("Placed", assignment)))
                .orElseGet(() -> SchedulingResult.failure(
                        SchedulingStatus.FAIL_NOT_ENOUGH_RESOURCES, round.status(planner.shortage())));
    }
}
