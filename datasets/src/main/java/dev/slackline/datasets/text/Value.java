package dev.slackline.datasets.text;

import dev.slackline.model.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A value of a file, with its name and line. Whoever asks says which type it should have, so a number may stand in quotes
 * and an id may be a number; what could be misread is refused.
 *
 * @param text the spelling of a single value, or for other kinds the words that describe it
 * @param children the items of a list, or the entries of an object
 */
public record Value(String name, int line, Kind kind, String text, List<Value> children) {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");

    public enum Kind {
        /** Text that is known to be a decimal number. */
        NUMBER,
        TEXT,
        NULL,
        LIST,
        OBJECT
    }

    public static Value of(String name, int line, String text) {
        return new Value(name, line, Kind.TEXT, text, List.of());
    }

    public Value named(String newName) {
        return new Value(newName, line, kind, text, children);
    }

    public String string() {
        if (kind != Kind.TEXT && kind != Kind.NUMBER) {
            throw mustBe("text");
        }
        return text;
    }

    public double number() {
        if (kind != Kind.NUMBER
                && (kind != Kind.TEXT || !DECIMAL.matcher(text.strip()).matches())) {
            throw mustBe(kind == Kind.TEXT ? "a plain number such as 1500 or 0.25" : "a number");
        }
        return Double.parseDouble(text.strip());
    }

    public int integer() {
        double number = number();
        if (number != Math.rint(number)) {
            throw mustBe("a whole number");
        }
        if (Math.abs(number) > Integer.MAX_VALUE) {
            throw refuse(name + " is " + Lines.quote(text) + ", which is far past its limit");
        }
        return (int) number;
    }

    public boolean bool() {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw mustBe("true or false");
        };
    }

    /** The choice whose {@code toString} this spells, in any letter case. */
    public <T> T choice(T[] choices) {
        List<String> names = new ArrayList<>();
        for (T choice : choices) {
            if (choice.toString().equalsIgnoreCase(string().strip())) {
                return choice;
            }
            names.add(choice.toString());
        }
        throw Lines.unknown(line, name, text, names);
    }

    public List<Value> items() {
        if (kind != Kind.LIST) {
            throw mustBe("a list");
        }
        String itemName = "each of " + name;
        List<Value> items = new ArrayList<>();
        for (Value item : children) {
            items.add(item.named(itemName));
        }
        return items;
    }

    public List<String> strings() {
        List<String> strings = new ArrayList<>();
        for (Value item : items()) {
            strings.add(item.string());
        }
        return List.copyOf(strings);
    }

    public List<Value> entries() {
        if (kind != Kind.OBJECT) {
            throw mustBe("an object of names and values");
        }
        return children;
    }

    public InvalidInputException mustBe(String expected) {
        return refuse(Lines.printable(name) + " must be " + expected + ", but is "
                + (kind == Kind.TEXT ? Lines.quote(text) : text));
    }

    public InvalidInputException refuse(String reason) {
        return Lines.refuse(line, reason);
    }
}
