package dev.caraway.translator.cuda;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operator's choices for the front end.
 *
 * @param clang the compiler to use, or null to search the {@code PATH}
 * @param includeDirs further header folders that uploads may read, such as CCCL
 * @param workDir holds our headers, their precompiled form and each running compile's files. It may
 *     be shared between processes and deleted between runs; keeping it makes the first compile fast
 * @param timeLimit bounds one compile
 * @param memoryLimitBytes bounds the compiler's address space
 */
public record CudaSettings(
    @Nullable Path clang,
    List<Path> includeDirs,
    Path workDir,
    Duration timeLimit,
    long memoryLimitBytes) {
  public static final Duration DEFAULT_TIME_LIMIT = Duration.ofMinutes(2);
  public static final long DEFAULT_MEMORY_LIMIT_BYTES = 4L << 30;

  public CudaSettings {
    includeDirs = includeDirs.stream().map(Path::toAbsolutePath).toList();
    workDir = workDir.toAbsolutePath();
  }

  /** Searches for clang, and has the default limits. */
  public static CudaSettings of(Path workDir, List<Path> includeDirs) {
    return new CudaSettings(
        null, includeDirs, workDir, DEFAULT_TIME_LIMIT, DEFAULT_MEMORY_LIMIT_BYTES);
  }
}
