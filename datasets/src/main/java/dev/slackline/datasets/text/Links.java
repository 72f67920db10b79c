package dev.slackline.datasets.text;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Follows symbolic links to where a write would land. */
public final class Links {
    private static final int MOST_FOLLOWED = 40;
    private static final Pattern DESCRIPTOR = Pattern.compile("(/dev|/proc/\\d+(/task/\\d+)?)/fd/\\d+");

    private Links() {}

    /** As {@link Path#toRealPath}, but the file need not exist, and the walk ends at a {@link #isDescriptor descriptor}. */
    public static Path target(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        for (int followed = 0; followed < MOST_FOLLOWED; followed++) {
            Path folder = path.getParent();
            if (folder == null) {
                return path;
            }
            path = folder.toRealPath().resolve(path.getFileName());
            if (isDescriptor(path) || !Files.isSymbolicLink(path)) {
                return path;
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        throw new FileSystemException(file.toString(), null, "its symbolic links form a loop");
    }

    /** Whether a {@link #target} names a file that a process holds open, as that of {@code /dev/stdout} does. */
    public static boolean isDescriptor(Path target) {
        return DESCRIPTOR.matcher(target.toString()).matches();
    }
}
