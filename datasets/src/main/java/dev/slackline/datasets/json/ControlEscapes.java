package dev.slackline.datasets.json;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.slackline.datasets.text.ControlCharacters;
import org.jspecify.annotations.Nullable;

/** Escapes all {@link ControlCharacters}. JSON itself asks that only of those below the space. */
public final class ControlEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;
    private static final int DELETE = 0x7f;

    private final int[] ascii = standardAsciiEscapesForJSON();

    public ControlEscapes() {
        ascii[DELETE] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
        return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
        return ControlCharacters.includes(c)
                ? new SerializedString(ControlCharacters.spellOut(Character.toString(c)))
                : null;
    }
}
