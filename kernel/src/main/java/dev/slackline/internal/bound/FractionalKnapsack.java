package dev.slackline.internal.bound;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;

/** The least cost of an amount that may be bought in any fractions from offers of limited size. */
final class FractionalKnapsack {
    private final double[] price;
    private final double[] size;
    private int count;

    FractionalKnapsack(int mostOffers) {
        price = new double[mostOffers];
        size = new double[mostOffers];
    }

    void offer(double unitPrice, double units) {
        if (units > 0) {
            price[count] = unitPrice;
            size[count++] = units;
        }
    }

    /** Buys the cheapest first, as far as the offers go, and forgets them. */
    double buy(double amount) {
        DoubleArrays.quickSort(price, size, 0, count);
        double cost = 0;
        double missing = amount;
        for (int k = 0; k < count && missing > 0; k++) {
            cost += price[k] * Math.min(size[k], missing);
            missing -= size[k];
        }
        count = 0;
        return cost;
    }
}
