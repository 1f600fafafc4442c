package dev.caraway.executor.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.caraway.executor.Threads;
import dev.caraway.executor.wire.Request;
import dev.caraway.executor.wire.SharedFile;
import dev.caraway.executor.wire.WorkerLink;
import dev.caraway.executor.worker.WorkerMain;
import dev.caraway.stream.ByteSink;
import dev.caraway.stream.ByteSource;
import dev.caraway.stream.FrameInput;
import dev.caraway.stream.FrameOutput;
import dev.caraway.stream.FrameReader;
import dev.caraway.stream.FrameWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The host's end of a worker process. One thread at a time may write to it, and one read; any may
 * cancel or close. After an {@link IOException} it is of no more use.
 */
public final class Worker implements AutoCloseable {
  /** How long a worker may take over anything but a build or a job's steps. */
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final Logger log = LoggerFactory.getLogger(Worker.class);
  private static final Duration CANCEL_PATIENCE = Duration.ofSeconds(10);
  private static final int KEPT_OUTPUT_CHARS = 2000;
  private static final int KILLED_STATUS = 128 + 9;
  private static final long NO_JOB = -1;
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+) kB");

  private final Process process;
  private final ServerSocketChannel listener;
  private final Path folder;
  private final TimedLink timed = new TimedLink();
  private final FrameInput input = new FrameInput(timed);
  private final FrameOutput commands = new FrameOutput(timed);
  private final StringBuilder output = new StringBuilder();
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile @Nullable WorkerLink link;
  private volatile long memoryLimitBytes;
  private volatile boolean outgrewMemory;
  private @Nullable SharedFile shared;
  private int users;
  private volatile long patienceNanos = PATIENCE.toNanos();
  private volatile long waitingSince;
  private volatile boolean waiting;
  private volatile boolean closed;
  private volatile boolean timedOut;
  private long awaitedJob = NO_JOB;

  Worker(Process process, ServerSocketChannel listener, Path folder) {
    this.folder = folder;
    this.process = process;
    this.listener = listener;
  }

  public FrameInput input() {
    return input;
  }

  public FrameOutput output() {
    return commands;
  }

  /** Its private folder, which is removed when it ends. */
  public Path folder() {
    return folder;
  }

  /** Turns it from building to a session's commands, through shared memory if that can be had. */
  public void beginCommands() throws IOException {
    retain();
    try {
      SharedFile file = SharedFile.create(SharedFile.FOLDER, WorkerLink.SHARED_BYTES);
      shared = file;
      String name = file == null ? "" : file.name();
      if (call(Request.SHARE, frame -> frame.putString(name), PATIENCE, FrameReader::getBoolean)
          && file != null) {
        link = requireNonNull(link).asHostOf(file.memory(), this::isAlive);
      } else {
        freeSharedMemory();
      }
    } finally {
      release();
    }
  }

  /** Keeps the shared memory until {@link #release}. Touching it once it is freed would crash. */
  public synchronized void retain() {
    users++;
  }

  public synchronized void release() {
    if (--users == 0 && closed) {
      freeSharedMemory();
      link = null;
    }
  }

  private synchronized void freeSharedMemory() {
    closeQuietly(shared);
    shared = null;
  }

  /** Has it killed if its resident memory passes that size. Only Linux tells. */
  public void limitMemory(long bytes) {
    memoryLimitBytes = bytes;
  }

  /** Sets how long each read or write may block before the worker is killed. */
  public void allow(Duration patience) {
    allowJob(NO_JOB, patience);
  }

  /**
   * Like {@link #allow}, for the wait for a job's steps, which alone can be cancelled meanwhile.
   */
  public synchronized void allowJob(long job, Duration patience) {
    awaitedJob = job;
    patienceNanos = patience.toNanos();
  }

  /** Sends a request, and reads the answer. It is for a worker that takes no commands yet. */
  public <T> T call(
      Request request,
      Consumer<FrameWriter> body,
      Duration patience,
      Function<FrameReader, T> reply)
      throws IOException {
    allow(patience);
    commands.write(request.tag(), 0, body);
    commands.flush();
    return input.read().decode(reply);
  }

  /** Asks that a job stop. The answer comes through the connection. */
  public synchronized void cancel(long job) {
    if (job != awaitedJob) {
      // It has just ended, and the next one must keep its own patience.
      return;
    }
    waitingSince = System.nanoTime();
    allow(CANCEL_PATIENCE);
    try {
      process.getOutputStream().write(ByteBuffer.allocate(Long.BYTES).putLong(job).array());
      process.getOutputStream().flush();
    } catch (IOException dead) {
      close();
    }
  }

  public boolean isAlive() {
    return !closed && process.isAlive();
  }

  /** Whether the host ended it. */
  public boolean wasClosed() {
    return closed;
  }

  public boolean outgrewMemory() {
    return outgrewMemory;
  }

  /** Whether it was killed for keeping the host waiting. */
  public boolean timedOut() {
    return timedOut;
  }

  /** After {@link #autopsy}: whether it ended by itself, rather than by being killed. */
  public boolean crashed() {
    return !process.isAlive()
        && !Set.of(0, WorkerMain.FAILED_STATUS, KILLED_STATUS).contains(process.exitValue());
  }

  /** Ends the worker if it has not ended, and says what became of it. */
  public String autopsy() {
    awaitEnd(Duration.ofMillis(500));
    close();
    awaitEnd();
    String fate =
        timedOut || process.isAlive()
            ? "the worker stopped answering"
            : process.exitValue() == KILLED_STATUS
                ? "the worker was killed"
                : "the worker ended with status " + process.exitValue();
    synchronized (output) {
      String last = output.toString().strip();
      return last.isEmpty() ? fate : fate + ", after printing: " + last;
    }
  }

  /** Forgets what the worker has printed, before it serves someone else. */
  public void clearOutput() {
    synchronized (output) {
      output.setLength(0);
    }
  }

  /** Kills the worker. A thread that waits for it gets an exception. */
  @Override
  public void close() {
    closed = true;
    process.toHandle().destroyForcibly();
    closeQuietly(listener);
    WorkerLink current = link;
    closeQuietly(current == null ? null : current.socket());
    // This frees the shared memory, unless a thread still uses it.
    retain();
    release();
  }

  void connect() throws IOException {
    beginWait();
    SocketChannel accepted = listener.accept();
    waiting = false;
    link = WorkerLink.over(accepted);
  }

  /** Starts the thread that logs the worker's output and sees it end. */
  void watch(Consumer<Worker> onEnd) {
    Runnable watcher =
        () -> {
          copyOutput();
          process.onExit().join();
          closeQuietly(listener);
          closeQuietly(process.getOutputStream());
          onEnd.accept(this);
          ended.countDown();
        };
    Threads.named("worker-" + process.pid()).newThread(watcher).start();
  }

  void enforceLimits() {
    if (waiting && System.nanoTime() - waitingSince > patienceNanos) {
      timedOut = true;
      close();
    } else if (waiting && memoryLimitBytes > 0 && residentBytes() > memoryLimitBytes) {
      outgrewMemory = true;
      close();
    }
  }

  private long residentBytes() {
    try {
      Matcher resident =
          RESIDENT.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return resident.find() ? 1024 * Long.parseLong(resident.group(1)) : 0;
    } catch (IOException unknown) {
      return 0;
    }
  }

  boolean endsWell(Duration patience) {
    awaitEnd(patience);
    return !process.isAlive() && process.exitValue() == 0;
  }

  void awaitEnd() {
    awaitEnd(Duration.ofSeconds(5));
  }

  private void awaitEnd(Duration patience) {
    try {
      if (!ended.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
        log.debug("Worker {} has not ended yet", process.pid());
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void copyOutput() {
    char[] chunk = new char[KEPT_OUTPUT_CHARS];
    try (Reader reader = process.inputReader(UTF_8)) {
      for (int count = reader.read(chunk); count > 0; count = reader.read(chunk)) {
        log.debug("Worker {}: {}", process.pid(), new String(chunk, 0, count).stripTrailing());
        synchronized (output) {
          output.append(chunk, 0, count).delete(0, Math.max(0, output.length() - chunk.length));
        }
      }
    } catch (IOException failure) {
      log.debug("Lost the output of worker {}", process.pid(), failure);
    }
  }

  private void beginWait() {
    waitingSince = System.nanoTime();
    waiting = true;
  }

  private static void closeQuietly(@Nullable AutoCloseable resource) {
    try {
      if (resource != null) {
        resource.close();
      }
    } catch (Exception failure) {
      log.debug("Cannot close {}", resource, failure);
    }
  }

  /** The link, with a note of how long it has blocked. Time spent on a client does not count. */
  private final class TimedLink implements ByteSource, ByteSink {
    @Override
    public ByteBuffer next() throws IOException {
      beginWait();
      try {
        return open().source().next();
      } finally {
        waiting = false;
      }
    }

    @Override
    public @Nullable ByteBuffer poll() throws IOException {
      return open().source().poll();
    }

    @Override
    public void write(ByteBuffer bytes) throws IOException {
      beginWait();
      try {
        open().sink().write(bytes);
      } finally {
        waiting = false;
      }
    }

    @Override
    public void flush() throws IOException {
      beginWait();
      try {
        open().sink().flush();
      } finally {
        waiting = false;
      }
    }

    private WorkerLink open() throws IOException {
      WorkerLink current = link;
      if (current == null) {
        throw new EOFException("the worker was closed");
      }
      return current;
    }
  }
}
