package dev.slackline.simulator.engine;

/**
 * Quantiles within 0.4%, of values of any magnitude from 0 up, in 1 KB for each doubling that occurs. The leading bits of
 * a double are its bucket: the exponent picks a row, and the first seven bits of the fraction a column.
 */
final class Histogram {
    private static final int COLUMN_BITS = 7;
    private static final int COLUMNS = 1 << COLUMN_BITS;
    private static final int DROPPED_BITS = 52 - COLUMN_BITS;

    private long[][] rows = new long[0][];
    private int firstRow;
    private long count;
    private double least = Double.POSITIVE_INFINITY;
    private double greatest;

    void add(double value) {
        int bucket = (int) (Double.doubleToRawLongBits(value) >>> DROPPED_BITS);
        row(bucket >> COLUMN_BITS)[bucket % COLUMNS]++;
        count++;
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
    }

    /** The least value that a fraction of all values does not pass, or NaN if there are none. */
    double quantile(double fraction) {
        long wanted = Math.max(1, (long) Math.ceil(fraction * count));
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; rows[row] != null && column < COLUMNS; column++) {
                wanted -= rows[row][column];
                if (wanted <= 0) {
                    return middleOf((firstRow + row) * (long) COLUMNS + column);
                }
            }
        }
        return Double.NaN;
    }

    private double middleOf(long bucket) {
        double middle = Double.longBitsToDouble((2 * bucket + 1) << (DROPPED_BITS - 1));
        return bucket == 0 ? least : Math.max(least, Math.min(middle, greatest));
    }

    private long[] row(int exponent) {
        if (exponent < firstRow || exponent >= firstRow + rows.length) {
            widenTo(exponent);
        }
        int row = exponent - firstRow;
        if (rows[row] == null) {
            rows[row] = new long[COLUMNS];
        }
        return rows[row];
    }

    private void widenTo(int exponent) {
        if (count == 0) {
            firstRow = exponent;
        }
        int first = Math.min(firstRow, exponent);
        long[][] wider = new long[Math.max(firstRow + rows.length, exponent + 1) - first][];
        System.arraycopy(rows, 0, wider, firstRow - first, rows.length);
        rows = wider;
        firstRow = first;
    }
}
