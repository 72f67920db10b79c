package dev.slackline.internal.graph;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lists each {@link TallyRow} under its nodes if it has a form {@link TallyRow#byNode}, and else under its vertices. Immutable. */
public final class TallyIndex {
    /** The numbers of the rows, ascending. Both are empty if there are no rows. */
    public final int[][] byVertex;

    public final int[][] byNode;

    /** By row: the vertices under which it is listed. */
    public final int[][] members;

    /** Of the rows that are rules. */
    public final int[] ranks;

    private final boolean anyByNode;

    TallyIndex(Graph graph, TallyRow[] rows) {
        members = Arrays.stream(rows)
                .map(row -> row.byNode() != null
                        ? IntArrays.EMPTY_ARRAY
                        : Arrays.stream(graph.vertices).filter(row.concerns()).toArray())
                .toArray(int[][]::new);
        int[][] nodes = Arrays.stream(rows).map(row -> nodesOf(row.byNode())).toArray(int[][]::new);
        byVertex = transposed(members, rows.length == 0 ? 0 : graph.vertexCount);
        byNode = transposed(nodes, rows.length == 0 ? 0 : graph.nodes.count);
        ranks = Arrays.stream(rows)
                .map(TallyRow::rule)
                .filter(Objects::nonNull)
                .mapToInt(rule -> rule.rank)
                .toArray();
        anyByNode = Arrays.stream(nodes).anyMatch(list -> list.length > 0);
    }

    /** False only if no row concerns the vertex. */
    public boolean concerns(int vertex) {
        return anyByNode || byVertex[vertex].length > 0;
    }

    private static int[] nodesOf(@Nullable PlaceSums form) {
        return form == null
                ? IntArrays.EMPTY_ARRAY
                : IntStream.range(0, form.placeOf.length)
                        .filter(node -> form.placeOf[node] != PlaceSums.NONE)
                        .toArray();
    }

    private static int[][] transposed(int[][] itemsOfRow, int itemCount) {
        int[] left = new int[itemCount];
        Arrays.stream(itemsOfRow).flatMapToInt(Arrays::stream).forEach(item -> left[item]++);
        int[][] rowsOfItem = new int[itemCount][];
        Arrays.setAll(rowsOfItem, item -> left[item] == 0 ? IntArrays.EMPTY_ARRAY : new int[left[item]]);
        for (int row = itemsOfRow.length - 1; row >= 0; row--) {
            for (int item : itemsOfRow[row]) {
                rowsOfItem[item][--left[item]] = row;
            }
        }
        return rowsOfItem;
    }
}
