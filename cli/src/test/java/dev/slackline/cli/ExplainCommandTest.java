package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExplainCommandTest {
    private static final String PLACED = slackline("place", Call.CLOUD, "--algorithm abc --iterations 3 --json")
            .exits(0)
            .out();

    private static Call explain(String flags) {
        return Call.with().input(PLACED).slackline("explain", Call.CLOUD, ("- " + flags).strip());
    }

    @Test
    void thePartsOfALatencyAddUpToIt() {
        JsonNode orders = explain("--json").exits(0).json().at("/applications/0");
        assertEquals(0.008, orders.get("waiting").asDouble());
        assertEquals(
                orders.get("latency").asDouble(),
                Stream.of("service", "waiting", "queues", "hops")
                        .mapToDouble(part -> orders.get(part).asDouble())
                        .sum(),
                1e-12);
        explain("").exits(0).prints("service waiting queues hops bottleneck", "8 ms");
    }

    @Test
    void anInstanceGetsEveryOtherNodeAndTheRulesThatForbidSome() {
        JsonNode instances =
                explain("--application orders --operator write --json").json().get("instances");
        assertEquals(2, instances.size());
        assertEquals(26, instances.at("/0/alternatives").size());
        assertEquals(
                9,
                instances
                        .at("/0/alternatives")
                        .valueStream()
                        .filter(other -> other.get("forbiddenBy").toString().contains("maxPerRack"))
                        .count());
        explain("--application orders --operator write --instance 1").prints("orders/write#1 is on", "forbidden by");
    }

    @Test
    void wrongNamesAreRefused() {
        explain("--operator write").isRefused("--application");
        explain("--application order").isRefused("order", "orders");
        explain("--application orders --operator wrote").isRefused("wrote", "write");
        explain("--application orders --operator write --instance 2").isRefused("--instance", "from 0 to 1");
        explain("--instance 0").isRefused("--operator");
    }
}
