package dev.caraway.executor.kernel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets the operator see each kernel's OpenCL C, and have an edited copy built in its place. */
public final class SourceFiles {
  private static final Logger log = LoggerFactory.getLogger(SourceFiles.class);

  private final @Nullable Path dumps;
  private final @Nullable Path substitutes;

  public SourceFiles(@Nullable Path dumps, @Nullable Path substitutes) {
    this.dumps = dumps;
    this.substitutes = substitutes;
  }

  public boolean isUsed() {
    return dumps != null || substitutes != null;
  }

  /** Dumps a program if that is wanted, and returns what to run for it. */
  public Executable apply(Executable original) {
    String name = original.program().entry() + "-" + original.key().substring(0, 12) + ".cl";
    try {
      if (dumps != null && !Files.exists(dumps.resolve(name))) {
        Files.writeString(Files.createDirectories(dumps).resolve(name), original.source());
      }
      if (substitutes != null && Files.exists(substitutes.resolve(name))) {
        log.warn("Running {} in place of the generated code", substitutes.resolve(name));
        return original.withSource(Files.readString(substitutes.resolve(name)));
      }
    } catch (IOException failure) {
      log.warn("Cannot dump or substitute {}: {}", name, failure.toString());
    }
    return original;
  }
}
