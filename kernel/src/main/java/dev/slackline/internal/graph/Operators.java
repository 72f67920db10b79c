package dev.slackline.internal.graph;

import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.TopologicalSort;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Operator;
import dev.slackline.model.Stream;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The operators of all applications, numbered application by application and in topological order within each. */
public final class Operators {
    public final int count;
    public final Operator[] declaration;
    public final int[] applicationOf;

    /** Where each operator stands in the caller's problem, for rules such as "ties go to the earlier task". */
    public final int[] declaredIndex;

    /** The operators of application a are {@code firstOfApplication[a]} up to {@code firstOfApplication[a + 1]}. */
    public final int[] firstOfApplication;

    /** The instances of operator o are the vertices {@code firstVertex[o]} up to {@code firstVertex[o + 1]}. */
    public final int[] firstVertex;

    /** Every stream by the numbers of its ends, sorted by sender, feedback streams last. */
    public final List<Connection> connections = new ArrayList<>();

    /** By the ids of application and operator: its {@link #declaredIndex}. */
    private final Map<String, Object2IntMap<String>> numbers = new HashMap<>();

    /** By {@link #declaredIndex}. */
    private final int[] numberOf;

    public record Connection(Stream stream, int sender, int receiver) {}

    Operators(List<Application> applications) {
        firstOfApplication = new int[applications.size() + 1];
        for (int a = 0; a < applications.size(); a++) {
            firstOfApplication[a + 1] =
                    firstOfApplication[a] + applications.get(a).operators().size();
        }
        count = firstOfApplication[applications.size()];
        declaration = new Operator[count];
        applicationOf = new int[count];
        declaredIndex = new int[count];
        numberOf = new int[count];
        firstVertex = new int[count + 1];
        List<Connection> feedback = new ArrayList<>();
        for (int a = 0; a < applications.size(); a++) {
            number(applications.get(a), a, feedback);
        }
        connections.addAll(feedback);
    }

    /** The number of an operator, or -1 if there is none of that name. */
    public int find(String application, String operator) {
        Object2IntMap<String> ofApplication = numbers.get(application);
        int declared = ofApplication == null ? -1 : ofApplication.getInt(operator);
        return declared < 0 ? -1 : numberOf[declared];
    }

    /** The vertex of an instance, or -1 if the problem has no such instance. */
    int find(Instance instance) {
        int operator = find(instance.application(), instance.operator());
        return operator < 0 || instance.index() >= parallelism(operator)
                ? -1
                : firstVertex[operator] + instance.index();
    }

    public int parallelism(int operator) {
        return firstVertex[operator + 1] - firstVertex[operator];
    }

    /** The vertices of some operators. */
    public IntStream instances(int... operators) {
        return Arrays.stream(operators)
                .flatMap(operator -> IntStream.range(firstVertex[operator], firstVertex[operator + 1]));
    }

    /** The first of an operator's vertices with the greatest value. */
    public int greatestInstance(int operator, IntToDoubleFunction value) {
        int greatest = firstVertex[operator];
        for (int vertex = greatest + 1; vertex < firstVertex[operator + 1]; vertex++) {
            greatest = value.applyAsDouble(vertex) > value.applyAsDouble(greatest) ? vertex : greatest;
        }
        return greatest;
    }

    private void number(Application application, int a, List<Connection> feedback) {
        List<Operator> declared = application.operators();
        List<Stream> streams = application.streams();
        int first = firstOfApplication[a];
        Object2IntMap<String> byId = new Object2IntOpenHashMap<>(declared.size());
        byId.defaultReturnValue(-1);
        for (Operator operator : declared) {
            byId.put(operator.id(), first + byId.size());
        }
        int[] from = new int[streams.size()];
        int[] to = new int[streams.size()];
        for (int s = 0; s < from.length; s++) {
            Stream stream = streams.get(s);
            from[s] = stream.feedback() ? declared.size() : byId.getInt(stream.from()) - first;
            to[s] = byId.getInt(stream.to()) - first;
        }
        Buckets bySender = new Buckets(from, declared.size() + 1);
        int[] order = TopologicalSort.of(declared.size(), from, to).ready;

        for (int k = 0; k < order.length; k++) {
            int o = first + k;
            numberOf[first + order[k]] = o;
            declaration[o] = declared.get(order[k]);
            applicationOf[o] = a;
            declaredIndex[o] = first + order[k];
            firstVertex[o + 1] = firstVertex[o] + declaration[o].parallelism();
        }
        numbers.put(application.id(), byId);
        for (int sender : order) {
            for (int k = bySender.first[sender]; k < bySender.first[sender + 1]; k++) {
                int s = bySender.items[k];
                connections.add(new Connection(streams.get(s), numberOf[first + sender], numberOf[first + to[s]]));
            }
        }
        for (int k = bySender.first[order.length]; k < from.length; k++) {
            Stream stream = streams.get(bySender.items[k]);
            feedback.add(
                    new Connection(stream, numberOf[byId.getInt(stream.from())], numberOf[byId.getInt(stream.to())]));
        }
    }
}
