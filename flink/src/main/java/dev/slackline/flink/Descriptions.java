package dev.slackline.flink;

import dev.slackline.flink.Job.Vertex;
import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The descriptions that tie a measured problem to Flink. Ids in the problem are for people, who may change them. */
final class Descriptions {
    private static final Pattern JOB = Pattern.compile("Flink job (\\S+), running since ");
    private static final Pattern VERTEX = Pattern.compile("Flink vertex (\\S+): ");

    private Descriptions() {}

    /** Differs after any restart. */
    static String of(Job job) {
        return "Flink job " + job.id() + ", running since " + job.started() + " at parallelism " + job.widths();
    }

    static String of(Vertex vertex) {
        return "Flink vertex " + vertex.id() + ": " + vertex.name();
    }

    static Optional<String> jobId(Application application) {
        return id(JOB.matcher(application.description()));
    }

    static Optional<String> vertexId(Operator operator) {
        return id(VERTEX.matcher(operator.description()));
    }

    private static Optional<String> id(Matcher description) {
        return description.find() ? Optional.of(description.group(1)) : Optional.empty();
    }
}
