package dev.caraway.server.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.server.cli.Main;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code caraway serve} in a process of its own. */
public final class ServerProcess implements AutoCloseable {
  private static final Pattern LISTENING = Pattern.compile("Listening on (\\S+),");

  private final Process process;
  private final Path log;
  private final Api api;

  public ServerProcess(Path data, List<String> javaOptions, String... options)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(jdkTool("java"));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(javaOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(Servers.arguments(data, options));
    log = Files.createTempFile(data, "server", ".log");
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      Servers.eventually(
          "the server listens", () -> !process.isAlive() || LISTENING.matcher(log()).find());
      Matcher listening = LISTENING.matcher(log());
      assertThat(listening.find()).as(log()).isTrue();
      api = new Api(URI.create(listening.group(1)));
    } catch (AssertionError failure) {
      close();
      throw failure;
    }
  }

  public Api api() {
    return api;
  }

  public String log() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<ProcessHandle> workers() {
    return process
        .descendants()
        .filter(child -> child.info().command().orElse("").endsWith("java"))
        .toList();
  }

  /** What the server's process holds, and its workers together. */
  public record Usage(
      long liveHeapMib,
      long residentMib,
      long threads,
      long files,
      long workers,
      long workersMib) {}

  /** Works on Linux only. */
  public Usage usage() throws IOException, InterruptedException {
    Process histogram =
        new ProcessBuilder(jdkTool("jcmd"), String.valueOf(process.pid()), "GC.class_histogram")
            .start();
    long liveBytes =
        number(new String(histogram.getInputStream().readAllBytes(), UTF_8), "Total\\s+\\d+");
    histogram.waitFor();
    List<ProcessHandle> workers = workers();
    long workersKib = 0;
    for (ProcessHandle worker : workers) {
      workersKib += number(status(worker), "VmRSS:");
    }
    String status = status(process.toHandle());
    long files = new File("/proc/" + process.pid() + "/fd").list().length;
    return new Usage(
        liveBytes >> 20,
        number(status, "VmRSS:") >> 10,
        number(status, "Threads:"),
        files,
        workers.size(),
        workersKib >> 10);
  }

  private static String status(ProcessHandle process) throws IOException {
    return Files.readString(Path.of("/proc/" + process.pid() + "/status"));
  }

  private static long number(String text, String label) {
    return Long.parseLong(
        Pattern.compile(label + "\\s+(\\d+)")
            .matcher(text)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }

  public static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** Sends SIGTERM. */
  public CompletableFuture<Process> terminate() {
    process.destroy();
    return process.onExit();
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
