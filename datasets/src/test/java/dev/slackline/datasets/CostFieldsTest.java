package dev.slackline.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fields for waiting, sending, money and ranges: each bad value is refused with its file, place and cause. */
class CostFieldsTest {
    private static final String TEMPLATE = """
            {%s
             "applications": [{%s "id": "a",
               "operators": [{"id": "in", "rate": 1},
                 {%s "id": "out", "parallelism": 2}],
               "streams": [{%s "from": "in", "to": "out"}]}],
             "cluster": {%s
               "nodes": [{%s "id": "m", "rack": "east"}, {"id": "n", "rack": "west"}]}}""";

    private static final List<String> PARTS =
            List.of("problem", "application", "operator", "stream", "cluster", "node");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            operator 'wait': -1                                              | wait
            operator 'wait': 1e999                                           | wait
            operator 'concurrency': 0                                        | concurrency
            operator 'minParallelism': 3, 'maxParallelism': 2                | above maxParallelism
            operator 'minParallelism': 3; stream 'weights': [1, 2]           | weights
            operator 'partitions': 0                                         | partitions
            operator 'partitions': 2.5                                       | whole number
            operator 'partitions': []                                        | one weight above 0
            operator 'partitions': [0, 0]                                    | one weight above 0
            operator 'partitions': [1, -1]                                   | each of partitions
            operator 'totalDemands': {'disk': -1}                            | disk
            operator 'totalState': -1                                        | totalState
            operator 'rackSkew': 0                                           | rackSkew
            application 'priority': 0.5                                      | priority
            node 'cordoned': 'soon'                                          | cordoned
            operator 'maxParallelism': 4; stream 'weights': [1, 2]           | weights
            operator 'wait': 1; problem 'timing': 'exclusive'                | exclusive
            stream 'hotShare': 1                                             | hotShare
            stream 'hotShare': 0.5, 'weights': [1, 2]                        | weights
            stream 'hotShare': 0.5, 'grouping': 'all'                        | hotShare
            application 'apartRacks': [['in', 'oot']]                        | oot
            node 'pricePerHour': -1                                          | pricePerHour
            cluster 'remoteWorkPerTuple': -1                                 | remoteWorkPerTuple
            cluster 'remoteWorkPerByte': 1; problem 'timing': 'exclusive'    | exclusive
            cluster 'crossRackPricePerGB': -1                                | crossRackPricePerGB
            cluster 'rackLinks': [{'from': 'east', 'to': 'north', 'latency': 1}] | north
            cluster 'rackLinks': [{'from': 'east', 'to': 'east', 'latency': 1}]  | different racks
            cluster 'rackLinks': [{'from': 'east', 'to': 'west', 'latency': 1}, {'from': 'west', 'to': 'east', 'latency': 2}] | twice
            """)
    void isRefused(String fields, String cause) {
        String[] inserted = {"", "", "", "", "", ""};
        for (String field : fields.split("; ", -1)) {
            String[] partAndText = field.split(" ", 2);
            inserted[PARTS.indexOf(partAndText[0])] = partAndText[1] + ",";
        }
        byte[] text = TEMPLATE.formatted((Object[]) inserted).getBytes(UTF_8);
        String message = assertThrows(
                        InvalidInputException.class,
                        () -> ProblemFiles.read(
                                new ByteArrayInputStream(text),
                                "p.json",
                                ReadOptions.builder().build()))
                .getMessage();
        assertTrue(message.startsWith("p.json, ") && message.contains(cause), message);
    }
}
