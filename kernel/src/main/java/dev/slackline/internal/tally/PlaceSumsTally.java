package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.PlaceSums;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.Worklist;
import java.util.Arrays;
import java.util.List;

/** The value of some {@link PlaceSums}. With functions it is 0 while a vertex has no node, since those may fall as more is placed. */
public final class PlaceSumsTally implements Tally {
    private final PlaceSums form;
    private final int width;
    private final int concerned;

    /** By place and sum. */
    private final CompensatedSums held;

    /** By place: its vertices, and its part in the total. */
    private final int[] residents;

    private final double[] counted;
    private final Worklist stale;
    private final CountedSum total = new CountedSum();
    private final double[] sums;
    private int placed;

    /** Takes how many vertices it will hear of in a whole placement. */
    private PlaceSumsTally(PlaceSums form, int concerned) {
        this.form = form;
        this.concerned = concerned;
        width = form.amounts.length;
        held = new CompensatedSums(form.placeCount * width);
        residents = new int[form.placeCount];
        counted = new double[form.placeCount];
        stale = new Worklist(form.placeCount);
        sums = new double[width];
        clear();
    }

    public static TallyRow row(Graph graph, PlaceSums form, double typical) {
        boolean opaque = !form.functions.isEmpty();
        int concerned = opaque
                ? (int) Arrays.stream(graph.vertices).filter(form::concerns).count()
                : 0;
        double largest = opaque ? 0 : Arrays.stream(form.amounts[0]).max().orElse(0);
        return new TallyRow(
                () -> new PlaceSumsTally(form, concerned),
                form::concerns,
                null,
                List.of(),
                0,
                typical,
                largest,
                opaque,
                form);
    }

    @Override
    public void update(int vertex, int node, int sign) {
        placed += sign;
        if (form.counts(vertex, node)) {
            int place = form.placeOf[node];
            residents[place] += sign;
            for (int sum = 0; sum < width; sum++) {
                held.add(place * width + sum, sign * form.amounts[sum][vertex]);
            }
            stale.add(place);
        }
    }

    @Override
    public double value() {
        if (placed < concerned) {
            return 0;
        }
        for (int place = stale.pollFirst(); place >= 0; place = stale.pollFirst()) {
            total.add(-1, counted[place]);
            counted[place] = valueAt(place);
            total.add(1, counted[place]);
        }
        return total.value();
    }

    @Override
    public void clear() {
        held.clear();
        total.clear();
        Arrays.fill(residents, 0);
        Arrays.fill(counted, 0);
        stale.addRange(0, form.functions.size());
        placed = 0;
    }

    private double valueAt(int place) {
        for (int sum = 0; sum < width; sum++) {
            sums[sum] = residents[place] == 0 ? 0 : held.get(place * width + sum);
        }
        if (!form.functions.isEmpty()) {
            return form.functions.get(place).applyAsDouble(sums);
        }
        return Tolerance.exceeds(sums[0], form.limits[place]) ? sums[0] - form.limits[place] : 0;
    }
}
