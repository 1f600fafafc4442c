package dev.caraway.translator.cuda;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a command with an empty environment and limits on time, memory and output. */
record Sandbox(Duration timeLimit, long memoryLimitBytes) {
  static final long MAX_OUTPUT_BYTES = 64L << 20;
  private static final int MAX_MESSAGE_BYTES = 1 << 20;

  // The limit on CPU time also ends a compiler whose server was killed.
  private static final String LIMIT_AND_RUN =
      "ulimit -c 0; ulimit -t $1; ulimit -v $2; ulimit -f $3; shift 3; exec \"$@\"";

  /**
   * How a run ended.
   *
   * @param output the file that holds the standard output
   * @param messages the start of the standard error
   */
  record Result(int status, boolean timedOut, boolean overflowed, Path output, String messages) {
    boolean succeeded() {
      return status == 0 && !timedOut && !overflowed;
    }
  }

  Result run(List<String> command, String input, Path folder) throws IOException {
    Path output = folder.resolve("stdout");
    Path errors = folder.resolve("stderr");
    ProcessBuilder builder =
        new ProcessBuilder(limited(command))
            .directory(folder.toFile())
            .redirectInput(Files.writeString(folder.resolve("stdin"), input).toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().clear();
    builder.environment().put("SOURCE_DATE_EPOCH", "0"); // fixes __DATE__ and __TIME__
    Process process = builder.start();
    boolean finished = awaitOrKill(process);
    boolean overflowed = Math.max(Files.size(output), Files.size(errors)) >= MAX_OUTPUT_BYTES;
    try (InputStream in = Files.newInputStream(errors)) {
      String messages = new String(in.readNBytes(MAX_MESSAGE_BYTES), StandardCharsets.UTF_8);
      return new Result(process.exitValue(), !finished, overflowed, output, messages);
    }
  }

  private List<String> limited(List<String> command) {
    List<String> line = new ArrayList<>(List.of("/bin/sh", "-c", LIMIT_AND_RUN, "sh"));
    line.add(Long.toString(Math.max(0, timeLimit.toSeconds()) + 2));
    line.add(Long.toString(memoryLimitBytes / 1024));
    line.add(Long.toString(MAX_OUTPUT_BYTES / 512));
    line.addAll(command);
    return line;
  }

  private boolean awaitOrKill(Process process) throws InterruptedIOException {
    try {
      return process.waitFor(timeLimit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while compiling");
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
      }
    }
  }
}
