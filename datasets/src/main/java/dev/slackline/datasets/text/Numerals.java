package dev.slackline.datasets.text;

import dev.slackline.model.InvalidInputException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads the numbers of one file, whose decimal mark may be a point or a comma. Most numbers can be read in only one of
 * the two ways. One like {@code 7.000} is read as the others in the file are, and refused if they do not settle it.
 */
public final class Numerals {
    private static final int LONGEST = 100;
    private static final int MOST_EXACT_DIGITS = 15;
    private static final Pattern WITH_POINT = notation("\\.", ",");
    private static final Pattern WITH_COMMA = notation(",", "\\.");

    private final boolean pointSeen;
    private final boolean commaSeen;
    private final boolean pointIsUsual;

    /** {@code pointIsUsual} says that a point is a decimal point unless one of the numbers shows otherwise. */
    Numerals(List<String> all, boolean pointIsUsual) {
        pointSeen = all.stream().anyMatch(text -> fits(WITH_POINT, text) && !fits(WITH_COMMA, text));
        commaSeen = all.stream().anyMatch(text -> fits(WITH_COMMA, text) && !fits(WITH_POINT, text));
        this.pointIsUsual = pointIsUsual;
    }

    private static Pattern notation(String decimalMark, String groupMark) {
        String whole = "(\\d+|[1-9]\\d{0,2}([" + groupMark + " '\u2019\u202F]\\d{3})+)";
        return Pattern.compile("\\+?(%s(%s\\d*)?|%2$s\\d+)([eE][+-]?\\d+)?".formatted(whole, decimalMark));
    }

    private static boolean fits(Pattern notation, String text) {
        return text.length() <= LONGEST && notation.matcher(text).matches();
    }

    /**
     * The value of up to 15 digits with at most one point among them, as nearly all numbers are, or else NaN. Both the digits
     * and the power of ten are exact doubles, so their quotient is rounded rightly.
     */
    private static double plain(String text) {
        long digits = 0;
        int count = 0;
        double scale = 0;
        for (int k = 0; k < text.length(); k++) {
            char next = text.charAt(k);
            if (next >= '0' && next <= '9' && ++count <= MOST_EXACT_DIGITS) {
                digits = 10 * digits + (next - '0');
                scale *= 10;
            } else if (next == '.' && scale == 0) {
                scale = 1;
            } else {
                return Double.NaN;
            }
        }
        return count == 0 ? Double.NaN : (double) digits / Math.max(1, scale);
    }

    /** Returns a finite number that is not negative; {@code what} names it in a refusal. */
    public double parse(String text, String place, String what) {
        boolean pointIsDecimal = !commaSeen && (pointSeen || pointIsUsual);
        double plain = pointIsDecimal || text.indexOf('.') < 0 ? plain(text) : Double.NaN;
        return Double.isNaN(plain) ? parseByPatterns(text, place, what) : plain;
    }

    double parseByPatterns(String text, String place, String what) {
        boolean point = fits(WITH_POINT, text);
        boolean comma = fits(WITH_COMMA, text);
        String subject = "the " + what + " " + Lines.quote(text);
        if (!point && !comma) {
            throw new InvalidInputException(
                    place, subject + (text.matches("-[.,]?\\d.*") ? " is negative" : " is not a number"));
        }
        if (point && comma && (text.contains(".") || text.contains(","))) {
            boolean usual = pointIsUsual && !commaSeen && text.contains(".");
            if (pointSeen == commaSeen && !usual) {
                throw new InvalidInputException(
                        place,
                        subject
                                + " could be thousands or a decimal; drop the thousands mark, or add a 0 to the decimal");
            }
            point = pointSeen || usual;
        }
        String plain = point ? text : text.replace(".", "").replace(',', '.');
        double value = Double.parseDouble(plain.replaceAll("[^0-9.eE+-]", ""));
        if (Double.isInfinite(value)) {
            throw new InvalidInputException(place, subject + " is too large");
        }
        return value;
    }
}
