package dev.slackline.cli.compare;

import dev.slackline.cli.text.Units;

/** A running summary of ratios to something that one wants to reach. NaN counts as behind, and is in no mean. */
final class Ratios {
    /** Two figures within this of each other, relatively, are a tie. */
    private static final double TIE = 1e-9;

    private int count;
    private int reached;
    private int measured;
    private double sum;
    private double sumOfLogs;
    private double worst = Double.NaN;

    static boolean reaches(double ratio) {
        return ratio <= 1 + TIE;
    }

    void add(double ratio) {
        count++;
        if (reaches(ratio)) {
            reached++;
        }
        if (!Double.isNaN(ratio)) {
            worst = measured == 0 ? ratio : Math.max(worst, ratio);
            measured++;
            sum += ratio;
            sumOfLogs += Math.log(ratio);
        }
    }

    boolean isEmpty() {
        return count == 0;
    }

    String reached() {
        return Units.number(reached) + " (" + Units.percent((double) reached / count) + ")";
    }

    String behind() {
        return Units.number(count - reached);
    }

    String mean() {
        return format(sum / measured);
    }

    String geometricMean() {
        return format(Math.exp(sumOfLogs / measured));
    }

    String worst() {
        return format(worst);
    }

    static String format(double ratio) {
        return Units.fixed(ratio, 4);
    }
}
