package dev.slackline.internal.state;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.spi.UserRule;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The order of scores that break rules. Each list is from the best down. */
class GoalTest {
    private static final Problem PROBLEM = Problem.builder()
            .application("app", app -> app.operator("a", op -> {}))
            .node("n", node -> {})
            .rule(UserRule.hard("own", placement -> 0))
            .rule(UserRule.soft("wish", 1, placement -> 0))
            .build();
    private static final Rule OWN = new Rule(Rule.BUILT_IN, "own", Rule.Kind.TALLY);

    @Test
    void aUsersRuleRanksBetweenTheBuiltInOnesAndTheServiceLevels() {
        expectOrder(
                "latency",
                score(0),
                score(0, Rule.MIN_THROUGHPUT),
                score(0, Rule.MAX_LATENCY),
                score(0, OWN),
                score(0, Rule.APART_RACKS),
                score(0, Rule.CPU),
                score(0, Rule.THREAD));
    }

    @Test
    void underThroughputTheRulesOnLoadCountAsOneAndTheStrainDecidesAmongThem() {
        expectOrder(
                "throughput",
                score(0.5),
                score(0.6),
                score(0.1, Rule.MAX_LATENCY),
                score(0.1, Rule.MAX_PER_NODE),
                score(2, Rule.THREAD, Rule.MAX_LATENCY),
                score(3, Rule.RACK_LINK),
                score(4, Rule.CPU),
                score(1, Rule.LINK, OWN),
                score(1, Rule.LINK, Rule.MAX_PER_NODE),
                score(0.1, Rule.RESOURCE));
    }

    @Test
    void theSoftRulesFollowTheNamedFigures() {
        assertEquals(
                "[power, soft, latency, meanLatency, traffic, nodesUsed]",
                goal("power").figures.toString());
    }

    private static void expectOrder(String objective, Score... scores) {
        Goal goal = goal(objective);
        for (int a = 0; a < scores.length; a++) {
            for (int b = 0; b < scores.length; b++) {
                assertEquals(
                        Integer.signum(a - b), Integer.signum(goal.compare(scores[a], scores[b])), a + " against " + b);
            }
        }
    }

    private static Goal goal(String figures) {
        Objective objective = Objective.parse(figures);
        return new Goal(objective, Terms.compile(PROBLEM, objective));
    }

    private static Score score(double strain, Rule... broken) {
        Score score = new Score();
        score.resize(Figure.BUILT_IN_SUMS + 2, Rule.BUILT_IN + 1);
        score.strain = strain;
        Arrays.stream(broken).forEach(rule -> score.excess[rule.rank] = 1);
        return score;
    }
}
