package dev.slackline.flink;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RestTest extends Mocked {
    @Test
    void oddRepliesAreNamed() {
        Map.of(
                        "", "the reply is empty",
                        "<html>", "not JSON",
                        "{'jobs':[", "cut short",
                        "{}", "lacks \"jobs\"",
                        "{'jobs':3}", "is no list",
                        "{'jobs':[]}", "no job is running")
                .forEach((body, reason) -> {
                    mock.edit = reply -> body;
                    assertRefused(reason, this::measure);
                });
        mock.edit = reply -> reply.replace("'parallelism':2", "'parallelism':-1");
        assertRefused("\"parallelism\" is not a number of 1 or more", this::measure);
        mock.edit = reply -> reply.replace("{'id':'a'}", "{'id':'z'}");
        assertRefused("its plan and its vertices differ", this::measure);
    }

    @Test
    void errorsAreNamedWithTheirRequest() {
        Map.of(500, "/jobs/overview: HTTP 500: out of order", 401, Flink.AUTHORIZATION, 302, "redirects")
                .forEach((status, reason) -> {
                    mock.status = status;
                    assertRefused(reason, this::measure);
                });
        mock.status = 0;
        assertRefused(
                "no reply came", () -> new Rest(mock.address(), null, Duration.ofMillis(50)).get("/jobs/overview"));
    }

    @Test
    void credentialsAreSentAndNeverShown() {
        Rest rest = new Rest(mock.address(), "Bearer secret", Duration.ofSeconds(30));
        mock.status = 500;
        for (String page : List.of("you sent %s", "{'errors':['you sent %s']}")) {
            mock.edit = reply -> page.replace("%s", mock.authorization());
            assertFalse(assertRefused("HTTP 500", () -> rest.get("/")).contains("secret"));
        }
        assertEquals("Bearer secret", mock.authorization());
        assertFalse(assertRefused("ASCII", () -> new Rest(mock.address(), "secret\nline", Duration.ZERO))
                .contains("secret"));
        assertFalse(assertRefused("credentials", () -> Flink.at(mock.address().replace("//", "//me:secret@")))
                .contains("secret"));
    }

    @Test
    void anAddressNeedsItsScheme() {
        assertRefused("http://host:8081", () -> Flink.at(mock.address().replace("http://", "")));
        assertEquals(0, mock.requests());
    }
}
