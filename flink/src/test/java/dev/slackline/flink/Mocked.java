package dev.slackline.flink;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.InvalidInputException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** A test against a {@link MockFlink}. */
abstract class Mocked {
    final MockFlink mock = new MockFlink();
    final Flink flink =
            new Flink(new Rest(mock.address() + "/#/overview", null, Duration.ofSeconds(30)), Duration.ofMillis(20));

    @AfterEach
    void stopMock() {
        mock.close();
    }

    MeasuredJobs measure() {
        return flink.measure(List.of(), Duration.ofMillis(1));
    }

    /** Returns the message. */
    String assertRefused(String reason, Executable call) {
        String message = assertThrows(InvalidInputException.class, call).getMessage();
        assertTrue(message.contains(reason), message);
        assertEquals(List.of(), mock.puts());
        return message;
    }
}
