package dev.slackline.spi;

import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** All instances of some operators, of any applications. Immutable and thread-safe. */
public final class Selection {
    private static final Selection ALL = where((application, operator) -> true);

    private final BiPredicate<Application, Operator> test;

    /** Refuses a name that a problem lacks. */
    private final Consumer<Problem> check;

    private Selection(BiPredicate<Application, Operator> test, Consumer<Problem> check) {
        this.test = test;
        this.check = check;
    }

    /** Every instance. */
    public static Selection all() {
        return ALL;
    }

    /** Some operators of one application, or all of them if none is named. A problem must have what is named. */
    public static Selection of(String application, String... operators) {
        List<String> ids = List.of(operators);
        return new Selection(
                (owner, operator) -> owner.id().equals(application) && (ids.isEmpty() || ids.contains(operator.id())),
                problem -> requireKnown(problem, application, ids));
    }

    /** The operators that pass a test, which may be none. This suits a fleet whose applications come and go. */
    public static Selection where(BiPredicate<Application, Operator> test) {
        return new Selection(Objects.requireNonNull(test), problem -> {});
    }

    /** Whether it has the instances of an application's operator. */
    public boolean includes(Application application, Operator operator) {
        return test.test(application, operator);
    }

    /** Throws an {@link InvalidInputException} if it names something that the problem lacks. */
    public void check(Problem problem) {
        check.accept(problem);
    }

    /**
     * The selected instances of a problem, in the order of their declaration.
     *
     * @throws InvalidInputException if the selection names something that the problem lacks
     */
    public List<Instance> instances(Problem problem) {
        check.accept(problem);
        List<Instance> selected = new ArrayList<>();
        for (Application application : problem.applications()) {
            for (Operator operator : application.operators()) {
                int count = test.test(application, operator) ? operator.parallelism() : 0;
                for (int index = 0; index < count; index++) {
                    selected.add(Instance.of(application.id(), operator.id(), index));
                }
            }
        }
        return selected;
    }

    private static void requireKnown(Problem problem, String application, List<String> operators) {
        List<String> applications =
                problem.applications().stream().map(Application::id).toList();
        if (!applications.contains(application)) {
            if (problem.leftOut().contains(application)) {
                return;
            }
            throw InvalidInputException.unknown("selection", "application", application, applications);
        }
        Application owner = problem.applications().get(applications.indexOf(application));
        List<String> known = owner.operators().stream().map(Operator::id).toList();
        for (String operator : operators) {
            if (!known.contains(operator)) {
                throw InvalidInputException.unknown("selection, " + owner, "operator", operator, known);
            }
        }
    }
}
