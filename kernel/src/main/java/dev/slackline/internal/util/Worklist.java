package dev.slackline.internal.util;

/** A set of numbers that hands out its least or its greatest member: a bit set that remembers the range in use. */
public final class Worklist {
    private final long[] words;
    private int lowWord;
    private int highWord = -1;

    public Worklist(int size) {
        words = new long[(size + 63) >> 6];
        lowWord = words.length;
    }

    public void add(int number) {
        int word = number >> 6;
        words[word] |= 1L << number;
        lowWord = Math.min(lowWord, word);
        highWord = Math.max(highWord, word);
    }

    public void addRange(int first, int end) {
        for (int number = first; number < end; number++) {
            add(number);
        }
    }

    public void removeRange(int first, int end) {
        for (int word = first >> 6; word << 6 < end; word++) {
            long from = word == first >> 6 ? -1L << first : -1L;
            long below = word == end >> 6 ? (1L << end) - 1 : -1L;
            words[word] &= ~(from & below);
        }
    }

    /** Removes and returns the least member, or -1 if there is none. */
    public int pollFirst() {
        for (; lowWord <= highWord; lowWord++) {
            long word = words[lowWord];
            if (word != 0) {
                words[lowWord] = word & (word - 1);
                return (lowWord << 6) | Long.numberOfTrailingZeros(word);
            }
        }
        return exhausted();
    }

    /** Removes and returns the greatest member, or -1 if there is none. */
    public int pollLast() {
        for (; highWord >= lowWord; highWord--) {
            long word = words[highWord];
            if (word != 0) {
                words[highWord] = word ^ Long.highestOneBit(word);
                return (highWord << 6) | (63 - Long.numberOfLeadingZeros(word));
            }
        }
        return exhausted();
    }

    private int exhausted() {
        lowWord = words.length;
        highWord = -1;
        return -1;
    }
}
