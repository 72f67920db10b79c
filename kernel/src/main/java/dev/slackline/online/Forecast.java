package dev.slackline.online;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The rate to provide for in the coming hours: the greatest of the present rate, a high quantile of the last two hours, and a high
 * quantile of the next four as they were on a typical day of the last week. Quantiles leave out short bursts, for which a rescale is
 * cheaper than standing capacity. It keeps a ring of five-minute means, 8 KB, with NaN where nothing was observed.
 */
final class Forecast {
    static final double BUCKET_SECONDS = 300;

    private static final int BUCKETS_PER_DAY = 288;
    private static final int DAYS = 7;
    private static final int RECENT_BUCKETS = 24;
    private static final double RECENT_QUANTILE = 0.8;
    private static final int COMING_BUCKETS = 48;
    private static final double COMING_QUANTILE = 0.9;

    private final float[] means = new float[DAYS * BUCKETS_PER_DAY + 1];
    private long bucket;
    private int samples;
    private double present;

    Forecast() {
        Arrays.fill(means, Float.NaN);
    }

    /** Times must not run backwards. */
    void add(double seconds, double rate) {
        long now = (long) Math.floor(seconds / BUCKET_SECONDS);
        for (long passed = 0; samples > 0 && passed < Math.min(now - bucket, means.length); passed++) {
            means[slot(now - passed)] = Float.NaN;
        }
        samples = now == bucket ? samples + 1 : 1;
        bucket = now;
        present = rate;
        double before = samples == 1 ? 0 : means[slot(now)];
        means[slot(now)] = (float) Math.min(Float.MAX_VALUE, before + (rate - before) / samples);
    }

    double peak() {
        double recent = quantile(window(bucket - RECENT_BUCKETS, RECENT_BUCKETS), RECENT_QUANTILE);
        DoubleStream days = IntStream.rangeClosed(1, DAYS)
                .mapToDouble(ago ->
                        quantile(window(bucket - (long) ago * BUCKETS_PER_DAY, COMING_BUCKETS), COMING_QUANTILE));
        return quantile(DoubleStream.of(present, recent, quantile(days, 0.5)), 1);
    }

    private DoubleStream window(long first, int length) {
        return LongStream.range(first, first + length).mapToDouble(each -> means[slot(each)]);
    }

    private int slot(long ofBucket) {
        return Math.floorMod(ofBucket, means.length);
    }

    /** Of the values that are not NaN, and the upper one of two; NaN if there are none. */
    private static double quantile(DoubleStream values, double fraction) {
        double[] sorted = values.filter(value -> !Double.isNaN(value)).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[Math.min(sorted.length - 1, (int) (fraction * sorted.length))];
    }
}
