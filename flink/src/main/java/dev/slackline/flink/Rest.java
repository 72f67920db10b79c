package dev.slackline.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slackline.datasets.text.Lines;
import dev.slackline.model.InvalidInputException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Requests to one address. It follows no redirect, so that the credentials go nowhere else. */
final class Rest {
    private static final int NOT_FOUND = 404;
    private static final int HIGHEST_PORT = 65_535;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String address;
    private final String authorization;
    private final Duration timeout;

    Rest(String address, @Nullable String authorization, Duration timeout) {
        this.address = checked(address);
        this.authorization = authorization == null ? "" : authorization.strip();
        this.timeout = timeout;
        if (!this.authorization.matches("[ -~]*")) {
            throw new InvalidInputException(Flink.AUTHORIZATION, "it must be one line of ASCII, as an HTTP header is");
        }
    }

    /** A refusal does not quote the address, which may hold a password. */
    private static String checked(String address) {
        // The address of a page of Flink's web interface ends in a fragment.
        String base = address.strip().replaceFirst("/#/.*", "").replaceFirst("/+$", "");
        if (base.contains("@") || base.contains("?")) {
            throw new InvalidInputException(
                    "Flink's address",
                    "it may hold no credentials and no query; put credentials in " + Flink.AUTHORIZATION);
        }
        InvalidInputException malformed =
                new InvalidInputException("Flink's address", "it must be like http://host:8081");
        try {
            URI uri = new URI(base);
            boolean usable =
                    base.matches("(?i)https?://[^#]*") && uri.getHost() != null && uri.getPort() <= HIGHEST_PORT;
            if (!usable) {
                throw malformed;
            }
            return base;
        } catch (URISyntaxException unparsed) {
            throw malformed;
        }
    }

    static String encode(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }

    String address() {
        return address;
    }

    Reply get(String path) {
        return parse(send(request(path)));
    }

    /** Absent if Flink has no such thing. */
    Optional<Reply> find(String path) {
        HttpResponse<String> response = send(request(path));
        return response.statusCode() == NOT_FOUND ? Optional.empty() : Optional.of(parse(response));
    }

    void put(String path, byte[] json) {
        requireSuccess(send(request(path)
                .header("Content-Type", "application/json")
                .PUT(HttpRequest.BodyPublishers.ofByteArray(json))));
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address + path));
        return authorization.isEmpty() ? request : request.header("Authorization", authorization);
    }

    private HttpResponse<String> send(HttpRequest.Builder builder) {
        HttpRequest request = builder.build();
        String url = request.uri().toString();
        String doubt = request.method().equals("GET") ? "" : "; Flink may still have taken the request";
        // A request's own time-out does not cover the body.
        Future<HttpResponse<String>> response = client.sendAsync(request, HttpResponse.BodyHandlers.ofString(UTF_8));
        try {
            return response.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException late) {
            throw new InvalidInputException(url, "no reply came in " + timeout.toSeconds() + " s" + doubt);
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof ConnectException) {
                throw new InvalidInputException(
                        url, "nothing answers there; check the host and the port of Flink's web interface");
            }
            Throwable cause = failure.getCause() == null ? failure : failure.getCause();
            String kind =
                    cause instanceof SSLException ? "no secure connection could be made: " : "the request failed: ";
            throw new InvalidInputException(url, kind + shown(String.valueOf(cause.getMessage())) + doubt);
        } catch (InterruptedException interrupted) {
            throw Wait.cancelled();
        } finally {
            response.cancel(true);
        }
    }

    private Reply parse(HttpResponse<String> response) {
        requireSuccess(response);
        String url = response.uri().toString();
        return Reply.parse(url, response.body())
                .orElseThrow(() -> new InvalidInputException(
                        url,
                        response.body().isBlank()
                                ? "the reply is empty"
                                : "the reply is not JSON, or is cut short; is this Flink's web interface?"));
    }

    private void requireSuccess(HttpResponse<String> response) {
        int status = response.statusCode();
        if (status / 100 != 2) {
            String cause = switch (status) {
                case 401, 403 ->
                    "access is denied; set " + Flink.AUTHORIZATION + " to the value of an Authorization header";
                case 301, 302, 303, 307, 308 -> "it redirects; give the address that it leads to";
                default -> error(response.body());
            };
            throw new InvalidInputException(response.uri().toString(), "HTTP " + status + ": " + cause);
        }
    }

    /** The first line of Flink's error, without its stack. A proxy's page is never shown, since it may repeat the request. */
    private String error(String body) {
        List<String> errors = Reply.parse(address, body).map(Reply::errors).orElse(List.of());
        return errors.stream()
                .flatMap(String::lines)
                .filter(line -> !line.isBlank() && !line.startsWith("<") && !line.equals("Internal server error."))
                .findFirst()
                .map(line -> shown(line.replaceAll("(\\w+\\.)+\\w+Exception: ", "")))
                .orElse("the reply gives no reason of Flink's");
    }

    private String shown(String text) {
        String secret = authorization.substring(authorization.indexOf(' ') + 1).strip();
        return Lines.printable(secret.isEmpty() ? text : text.replace(secret, "(credentials)"));
    }
}
