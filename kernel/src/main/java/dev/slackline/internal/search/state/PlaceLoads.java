package dev.slackline.internal.search.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.PlaceSums;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.tally.PlaceSumsTally;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.internal.util.EquivalenceClasses;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The measures of an {@link Assignment} that add up by place: the {@link PlaceSums}, and the dimensions that groups of nodes share.
 * Each node lists its own, and a change to it is priced exactly from that list alone, without being made.
 */
public final class PlaceLoads {
    private static final double OVERFLOW_OFFSET = 0.01;

    /** Whether the problem has any. Most have none. */
    public final boolean any;

    /** One for each place of a hard rule. An excess is in shares of what a mean node holds. */
    public final Limits overflows;

    /** Their part in the weighted objective. */
    double objective;

    /** Set by {@link #rise}: the part of it that is for broken limits. */
    public double penaltyRise;

    private final Assignment assignment;
    private final Units units;
    private final List<Cell> cells = new ArrayList<>();
    private final List<Cell> limited = new ArrayList<>();
    private final IdentityHashMap<double[], double[]> amountsByUnit = new IdentityHashMap<>();

    /** By node: all its cells, and those that count in the present objective or are rules. */
    private final Cell[][] ofNode;

    private final Cell[][] priced;

    /** One place of one measure. */
    private final class Cell {
        final TallyRow row;
        final PlaceSums form;
        final IntArrayList nodes = new IntArrayList(1);

        /** By sum and unit, and by sum. */
        final double[][] amounts;

        final double[] used;
        final double[] after;
        final @Nullable ToDoubleFunction<double[]> function;
        final double[] amount;
        final double limit;

        /** Its number among the {@link #overflows}, or -1. */
        final int number;

        /** From its value to the objective, or else to an excess. */
        double weight;

        boolean shared;
        double value;
        int residents;

        /** The one sum less its limit. It and {@link #exempting} are copies that save a price two loads from memory. */
        double surplus;

        final boolean exempting;

        Cell(TallyRow row, PlaceSums form, int place) {
            this.row = row;
            this.form = form;
            amounts = Arrays.stream(form.amounts).map(PlaceLoads.this::byUnit).toArray(double[][]::new);
            used = new double[amounts.length];
            after = new double[amounts.length];
            function = form.functions.isEmpty() ? null : form.functions.get(place);
            amount = function == null ? amounts[0] : DoubleArrays.EMPTY_ARRAY;
            exempting = form.exempt.length > 0;
            number = row.rule() == null ? -1 : limited.size();
            limit = function == null ? form.limits[place] * (number < 0 ? 1 : NodeRows.LENIENCE) : 0;
        }

        /** Its value if one unit took another's place on a node. */
        double valueWith(int node, int in, int out) {
            if (function == null) {
                return Math.max(
                        0, surplus + (exempting ? amount(in, node) - amount(out, node) : amount[in] - amount[out]));
            }
            return functionWith(function, in, out);
        }

        private double functionWith(ToDoubleFunction<double[]> cost, int in, int out) {
            for (int sum = 0; sum < used.length; sum++) {
                double total = used[sum] + amounts[sum][in] - amounts[sum][out];
                after[sum] = total > 0 ? total : 0;
            }
            return cost.applyAsDouble(after);
        }

        double amount(int unit, int node) {
            if (!exempting || unit == units.count) {
                return amount[unit];
            }
            if (unit < form.exempt.length) {
                return form.exempt[unit] == node ? 0 : amount[unit];
            }
            double sum = 0;
            for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
                sum += amount(units.member[at], node);
            }
            return sum;
        }
    }

    PlaceLoads(Assignment assignment, Units units) {
        this.assignment = assignment;
        this.units = units;
        Graph graph = units.graph;
        List<List<Cell>> lists = Stream.<List<Cell>>generate(() -> new ArrayList<>(0))
                .limit(graph.nodes.count)
                .toList();
        for (TallyRow row : graph.dimensions.tallies) {
            addCells(row, row.byNode(), lists);
        }
        for (Dimension shared : graph.dimensions.resources) {
            if (shared.scope == Dimension.Scope.GROUP) {
                PlaceSums form = asSums(graph, shared);
                addCells(PlaceSumsTally.row(graph, form, 0).asRule(shared.rule), form, lists);
            }
        }
        any = !cells.isEmpty();
        overflows = new Limits(limited.size(), OVERFLOW_OFFSET);
        ofNode = lists.stream().map(list -> list.toArray(new Cell[0])).toArray(Cell[][]::new);
        priced = ofNode.clone();
    }

    /** Takes an empty assignment. */
    void reset() {
        objective = 0;
        for (Cell cell : cells) {
            Arrays.fill(cell.used, 0);
            cell.residents = 0;
            cell.value = 0;
            cell.weight = cell.number < 0 ? cell.row.weightIn(assignment.rows.weights.perSum) : cell.weight;
            read(cell, cell.nodes.getInt(0));
        }
        for (int node = 0; any && node < priced.length; node++) {
            priced[node] =
                    Arrays.stream(ofNode[node]).filter(cell -> cell.weight > 0).toArray(Cell[]::new);
        }
    }

    void update(int unit, int node, int sign) {
        for (Cell cell : ofNode[node]) {
            boolean counts = cell.function != null || cell.amount(unit, node) > 0;
            for (int at = units.firstMember[unit]; counts && at < units.firstMember[unit + 1]; at++) {
                int vertex = units.member[at];
                cell.residents += cell.form.counts(vertex, node) && cell.form.concerns(vertex) ? sign : 0;
            }
            for (int sum = 0; counts && sum < cell.used.length; sum++) {
                double amount = cell.function == null ? cell.amount(unit, node) : cell.amounts[sum][unit];
                cell.used[sum] = cell.residents == 0 ? 0 : cell.used[sum] + sign * amount;
            }
            if (counts) {
                read(cell, node);
            }
        }
        assignment.steps += 2L * ofNode[node].length;
    }

    /**
     * The rise in cost if one unit took another's place on a node. Either may be {@link Units#count}, which stands for none.
     *
     * @param partner the node with which they are exchanged, or {@link Assignment#NOWHERE}
     */
    public double rise(int node, int partner, int in, int out) {
        double costs = 0;
        double penalty = 0;
        for (Cell cell : priced[node]) {
            if (!cell.shared || partner < 0 || cell.form.placeOf[partner] != cell.form.placeOf[node]) {
                double value = cell.valueWith(node, in, out);
                if (cell.number < 0) {
                    costs += cell.weight * (value - cell.value);
                } else if (value != cell.value) {
                    penalty += overflows.rise(cell.number, cell.weight * value);
                }
            }
        }
        assignment.steps += priced[node].length;
        penaltyRise = penalty;
        return costs + penalty;
    }

    /** A node of a place whose limit is broken: one that holds a part of its sums, if there is one. */
    public int offender(int limit, Rng rng) {
        Cell cell = limited.get(limit);
        int node = 0;
        for (int k = 0, first = rng.below(cell.nodes.size()); k < cell.nodes.size(); k++) {
            node = cell.nodes.getInt((first + k) % cell.nodes.size());
            assignment.steps += 4;
            if (!cell.shared || assignment.residents[node].intStream().anyMatch(cell.form::concerns)) {
                break;
            }
        }
        return node;
    }

    /** Their part in a figure. */
    double partOf(Figure figure) {
        double sum = 0;
        for (Cell cell : cells) {
            sum += cell.row.figures().contains(figure) ? cell.row.weight() * cell.value : 0;
        }
        assignment.steps += cells.size();
        return sum;
    }

    private void read(Cell cell, int node) {
        cell.surplus = cell.function == null ? cell.used[0] - cell.limit : 0;
        double value = cell.valueWith(node, units.count, units.count);
        if (cell.number < 0) {
            objective += cell.weight * (value - cell.value);
        } else {
            overflows.set(cell.number, cell.weight * value);
        }
        cell.value = value;
    }

    private void addCells(TallyRow row, @Nullable PlaceSums form, List<List<Cell>> lists) {
        if (form == null) {
            return;
        }
        double ofMeanNode = form.functions.isEmpty()
                ? Math.max(row.mostFall(), CompensatedSums.of(form.amounts[0]) / units.nodesFilled)
                : row.typical() / units.nodesFilled;
        int first = cells.size();
        for (int place = 0; place < form.placeCount; place++) {
            Cell cell = new Cell(row, form, place);
            cells.add(cell);
            if (cell.number >= 0) {
                limited.add(cell);
                cell.weight = ofMeanNode > 0 ? 1 / ofMeanNode : 1;
            }
        }
        for (int node = 0; node < form.placeOf.length; node++) {
            if (form.placeOf[node] != PlaceSums.NONE) {
                Cell cell = cells.get(first + form.placeOf[node]);
                cell.nodes.add(node);
                cell.shared = cell.nodes.size() > 1;
                lists.get(node).add(cell);
            }
        }
    }

    private double[] byUnit(double[] byVertex) {
        return amountsByUnit.computeIfAbsent(byVertex, given -> {
            double[] amounts = Arrays.copyOf(given, units.count + 1);
            for (int lane = given.length; lane < units.count; lane++) {
                for (int at = units.firstMember[lane]; at < units.firstMember[lane + 1]; at++) {
                    amounts[lane] += given[units.member[at]];
                }
            }
            return amounts;
        });
    }

    private static PlaceSums asSums(Graph graph, Dimension shared) {
        double[] amount = Arrays.stream(graph.operatorOf)
                .mapToDouble(operator -> graph.dimensions.demand(operator, shared))
                .toArray();
        EquivalenceClasses groups = new EquivalenceClasses(graph.nodes.count).refine(node -> shared.placeOf[node]);
        double[] limits = Arrays.stream(groups.examples())
                .mapToDouble(node -> shared.capacity[node])
                .toArray();
        return PlaceSums.overLimits(groups.classOf, amount, limits);
    }
}
