package dev.slackline.model;

import java.util.List;

/**
 * Keeps every figure finite. Each field, and each rate, time and volume that follows from the fields, is at most
 * {@link #LARGEST}; a figure sums products of at most three of them, which stays far below the range of a double.
 */
final class Magnitudes {
    static final double LARGEST = 1e100;

    /** The least value of a field that others are divided by. */
    static final double SMALLEST_DIVISOR = 1e-100;

    private Magnitudes() {}

    /** Checks the worst case of each operator and stream: the slowest node, lowest frequency and narrowest link. */
    static void check(Problem problem) {
        double speed = Double.POSITIVE_INFINITY;
        double bandwidth = Double.POSITIVE_INFINITY;
        double frequency = 1;
        for (Node node : problem.cluster().nodes()) {
            speed = Math.min(speed, node.speed());
            bandwidth = Math.min(bandwidth, node.bandwidth().orElse(bandwidth));
            for (PowerState state : node.lowerStates()) {
                frequency = Math.min(frequency, state.frequency());
            }
        }
        for (List<Link> links :
                List.of(problem.cluster().links(), problem.cluster().rackLinks())) {
            for (Link link : links) {
                bandwidth = Math.min(bandwidth, link.bandwidth().orElse(bandwidth));
            }
        }
        for (Application application : problem.applications()) {
            checkOperators(application, speed, frequency, problem.variability());
            checkStreams(application, bandwidth, problem.cluster(), speed * frequency);
        }
    }

    private static void checkOperators(Application application, double speed, double frequency, double variability) {
        List<Operator> operators = application.operators();
        for (int position = 0; position < operators.size(); position++) {
            Operator operator = operators.get(position);
            double service = operator.work() / speed;
            for (double cost : operator.costs().values()) {
                service = Math.max(service, cost);
            }
            service /= frequency;
            check(application, operator, "its service time on the slowest node", service);
            check(application, operator, "its service time x variability", service * variability);
            double rate = application.flow().operatorRate(position);
            check(application, operator, "its rate x service time", rate * service);
            check(application, operator, "its wait x variability", operator.waitTime() * variability);
            check(application, operator, "its rate x wait", rate * operator.waitTime());
        }
    }

    private static void checkStreams(Application application, double bandwidth, Cluster cluster, double speed) {
        List<Stream> streams = application.streams();
        for (int position = 0; position < streams.size(); position++) {
            Stream stream = streams.get(position);
            double rate = application.flow().streamRate(position);
            check(application, stream, "its rate", rate);
            check(application, stream, "its rate x size", rate * stream.size());
            check(application, stream, "its size / the least bandwidth", stream.size() / bandwidth);
            double work = cluster.remoteWorkPerTuple() + stream.size() * cluster.remoteWorkPerByte();
            check(application, stream, "its remote work on the slowest node", rate * work / speed);
        }
    }

    static void check(Application application, Object part, String what, double value) {
        if (value > LARGEST) {
            throw Checks.refuse(
                    application,
                    part,
                    what + " is " + value + ", and above 1e100 figures could overflow; check the numbers and units");
        }
    }
}
