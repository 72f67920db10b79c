package dev.slackline.internal.graph;

/** The closed forms for the time that a tuple spends at an instance. */
public final class Queueing {
    /** Past this, a queue or a core counts as no fuller, so that overload gives large times and not infinite ones. */
    static final double FULLEST = 0.99;

    private Queueing() {}

    /** One server: s (1 + v u / (1 - u)), with u = rate s. */
    static double time(double service, double rate, double variability) {
        double u = Math.min(rate * service, FULLEST);
        return service * (1 + variability * u / (1 - u));
    }

    /** One core and c slots: the longer of the queue for the core and Sakasegawa's approximation of that for the slots. */
    public static double time(double service, double wait, int slots, double rate, double variability) {
        double hold = service + wait;
        double u = Math.min(rate * service, FULLEST);
        double w = Math.min(rate * hold / slots, FULLEST);
        double forSlot = hold * power(w, Math.sqrt(2 * (slots + 1.0)) - 1) / (slots * (1 - w));
        return hold + variability * Math.max(service * u / (1 - u), forSlot);
    }

    /** By what factor the wait for a core stretches service, given the others' load and their sum of squares. */
    static double crowding(double cores, double others, double squares) {
        double crowd = 1 - (cores - 1) * Math.max(0, squares) / (others * others);
        return crowd <= 0 ? 1 : 1 / (1 - crowd * power(Math.min(others / cores, FULLEST), cores));
    }

    /** Math.pow costs more than all the rest of a vertex's time, and nearly every node has a whole number of cores. */
    private static double power(double base, double exponent) {
        int whole = (int) exponent;
        if (whole != exponent) {
            // StrictMath.pow allocates on Java 17, and Math.pow may differ between machines.
            return StrictMath.exp(exponent * StrictMath.log(base));
        }
        double result = 1;
        for (double square = base; whole > 0; whole >>= 1, square *= square) {
            result *= (whole & 1) == 1 ? square : 1;
        }
        return result;
    }
}
