package dev.caraway.executor.core;

import static java.util.Objects.requireNonNullElse;

import dev.caraway.executor.BufferSource;
import dev.caraway.executor.Caller;
import dev.caraway.executor.Cancellation;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.device.MemoryQuota;
import dev.caraway.executor.process.Worker;
import dev.caraway.executor.wire.Anchors;
import dev.caraway.executor.wire.Report;
import dev.caraway.executor.wire.Request;
import dev.caraway.executor.wire.Span;
import dev.caraway.executor.wire.Stop;
import dev.caraway.executor.wire.View;
import dev.caraway.stream.Command;
import dev.caraway.stream.Event;
import dev.caraway.stream.Frame;
import dev.caraway.stream.FrameInput;
import dev.caraway.stream.FrameReader;
import dev.caraway.stream.FrameWriter;
import dev.caraway.stream.Message;
import dev.caraway.translator.abi.ModuleData;
import java.io.EOFException;
import java.io.Flushable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The host's end of a worker's command stream. Commands go out without waiting, and what comes back
 * is put into words for a {@link Listener}. One thread sends. It may take the events itself, or
 * leave them to one other that runs {@link #pump}. After an {@link IOException} the worker is lost.
 */
public final class SessionCore {
  /**
   * An upload goes in commands of this size, so that one that breaks off has little to be padded.
   */
  private static final int PIECE_BYTES = 4 << 20;

  /** So that the worker starts on a long run of launches while the rest are made. */
  private static final int LAUNCHES_PER_FLUSH = 64;

  private static final ByteBuffer PADDING = ByteBuffer.allocate(8192).asReadOnlyBuffer();

  private final DeviceContext device;
  private final Worker worker;
  private final LoadedKernels kernels;
  private final WorkingMemory working;
  private final Queue<PlannedLaunch> inFlight = new ConcurrentLinkedQueue<>();
  private final BlockingQueue<Optional<ByteBuffer>> answers = new LinkedBlockingQueue<>();
  private @Nullable Listener listener;
  private Anchors anchors = Anchors.NONE;
  private MemoryQuota quota = MemoryQuota.UNLIMITED;
  private volatile @Nullable LaunchSummary summary;
  private boolean pumped;
  private boolean failedSinceCompletion;
  private int unsentLaunches;
  private long endedUpTo;
  private long sequence;

  /** The command whose descendants are still to be sent, whatever the worker says of its end. */
  private volatile long family = -1;

  private final AtomicLong failures = new AtomicLong();
  private @Nullable IOException broken;

  /** Hears what comes of commands. */
  public interface Listener {
    /** Must read that many bytes of bulk data, which are those of a read. */
    void data(long sequence, long bytes, FrameInput bulk) throws IOException;

    void printed(long sequence, String text) throws IOException;

    /** A command has failed. {@link Failures} says why, in words. */
    void stopped(long sequence, Stop stop) throws IOException;

    void completed(long sequence, long nanos) throws IOException;
  }

  /** Takes a fresh worker, which it closes if it cannot be used. */
  public SessionCore(DeviceContext device, Worker worker) {
    this.device = device;
    this.worker = worker;
    kernels = new LoadedKernels(this, device.supply());
    working = new WorkingMemory(device);
    try {
      worker.beginCommands();
    } catch (IOException failure) {
      throw Failures.device(lose());
    }
  }

  public Worker worker() {
    return worker;
  }

  /** Names who pays for what the following commands need beside their buffers. */
  public void chargeTo(MemoryQuota payer) {
    quota = payer;
  }

  MemoryQuota quota() {
    return quota;
  }

  /** What the worker keeps for launches, outside any allocation. Any thread may ask. */
  public long workingBytes() {
    return working.bytes();
  }

  public void dropWorkingMemory() {
    working.drop();
    send(Request.DROP_WORKING_MEMORY.tag(), 0, body -> {});
    flush();
  }

  /** From now on, launches are added to it. */
  void summariseIn(LaunchSummary totals) {
    summary = totals;
  }

  /** Numbers the commands of a client that does not do so itself. */
  public long nextSequence() {
    return ++sequence;
  }

  public void listen(@Nullable Listener hearer) {
    listener = hearer;
  }

  /** A worker that is gone shows only in its events, because its last ones say why. */
  public void send(long number, Message message) {
    send(message.tag(), number, message::write);
  }

  private void send(int tag, long number, Consumer<FrameWriter> body) {
    try {
      if (broken == null) {
        worker.output().write(tag, number, body);
      }
    } catch (IOException failure) {
      broken = failure;
    }
  }

  public void flush() {
    unsentLaunches = 0;
    try {
      if (broken == null) {
        worker.output().flush();
      }
    } catch (IOException failure) {
      broken = failure;
    }
  }

  /** The commands up to the next record are a job's steps, which that number cancels. */
  public void beginSteps(long number, long limitMillis) {
    send(Request.BEGIN_STEPS.tag(), number, body -> body.putLong(limitMillis));
  }

  /** From now on, another thread takes the events. */
  void beginStream(long limitMillis) {
    pumped = true;
    send(Request.BEGIN_STREAM.tag(), 0, body -> body.putLong(limitMillis));
  }

  /** Has the worker fail a command in its turn. */
  void refuse(long number) {
    send(Request.REFUSE.tag(), number, body -> {});
  }

  /** Gives the worker the programs of launches that have been built. */
  public void load(List<PlannedLaunch> launches, Caller caller) throws IOException {
    kernels.load(launches, caller);
  }

  /** The same for one launch. It makes no garbage if the worker has the program. */
  public void load(PlannedLaunch launch, Caller caller) throws IOException {
    if (!kernels.has(launch.executable)) {
      kernels.load(List.of(launch), caller);
    }
  }

  public void anchor(long number, Anchors pointers) {
    if (!pointers.equals(anchors)) {
      anchors = pointers;
      send(number, pointers);
    }
  }

  /** Sends a launch whose program is loaded, or throws if there is no room for it to work in. */
  public void launch(long number, PlannedLaunch launch) {
    long scratchBytes = working.provide(launch, quota);
    int termDepth = working.provideTermQueues(launch, quota);
    long imageBytes = working.provideImages(launch, quota);
    device.metrics().launched(launch.cache);
    LaunchSummary totals = summary;
    if (totals != null) {
      totals.launched(launch);
    }
    launch.sequence = number;
    inFlight.add(launch);
    send(
        number,
        launch.toRun(kernels.numberOf(launch.executable), scratchBytes, termDepth, imageBytes));
    if (++unsentLaunches == LAUNCHES_PER_FLUSH) {
      flush();
    }
  }

  /**
   * Until {@link #endFamily}, the command is not taken to have ended. Returns {@link #failures}.
   */
  long beginFamily(long number) {
    family = number;
    return failures();
  }

  void endFamily() {
    family = -1;
  }

  /** How many the worker has reported. */
  long failures() {
    return failures.get();
  }

  /**
   * Waits for the launches of a family that have been sent, and returns the records that they left.
   */
  ByteBuffer takeLaunches(long number, List<PlannedLaunch> sent) throws IOException {
    long before = failures();
    send(Request.TAKE_LAUNCHES.tag(), number, body -> {});
    ByteBuffer records = awaitAnswer(Worker.PATIENCE);
    inFlight.removeAll(Set.copyOf(sent));
    if (failures() == before && !sent.isEmpty()) {
      learnFrom(sent);
    }
    return records;
  }

  void allocate(
      long number, Collection<Allocation> allocations, List<Span> zeros, boolean confirmed)
      throws IOException {
    List<Span> spans = new ArrayList<>();
    List<View> views = new ArrayList<>();
    for (Allocation allocation : allocations) {
      spans.add(allocation.span());
      working.noteAllocation(allocation.bytes());
      for (Allocation variable : allocation.variables()) {
        views.add(
            new View(
                variable.number(),
                new Span(variable.underlying(), ModuleData.reach(variable.bytes()))));
      }
    }
    Consumer<FrameWriter> body = allocation(spans, views, zeros);
    if (!confirmed) {
      send(Request.ALLOCATE.tag(), number, body);
      return;
    }
    String problem = ask(Request.TRY_ALLOCATE, number, body, Worker.PATIENCE);
    if (!problem.isEmpty()) {
      throw Failures.noRoom(problem);
    }
  }

  boolean tryAllocate(long number, Span span) throws IOException {
    return ask(
            Request.TRY_ALLOCATE,
            number,
            allocation(List.of(span), List.of(), List.of()),
            Worker.PATIENCE)
        .isEmpty();
  }

  private static Consumer<FrameWriter> allocation(
      List<Span> spans, List<View> views, List<Span> zeros) {
    return body ->
        body.putList(spans, Span::write).putList(views, View::write).putList(zeros, Span::write);
  }

  void swap(long number, long first, long second) {
    send(Request.SWAP.tag(), number, body -> body.putLong(first).putLong(second));
  }

  void write(long number, long to, ByteBuffer bytes) throws IOException {
    send(number, new Command.Write(to, bytes.remaining()));
    writeBulk(bytes);
  }

  void writeBulk(ByteBuffer bytes) throws IOException {
    if (broken != null) {
      throw broken;
    }
    worker.output().writeBulk(bytes);
  }

  /** Gives new memory its first content. If the source fails, the worker stays in order. */
  void initialize(long number, long to, BufferSource source, Cancellation cancellation)
      throws IOException {
    long[] sent = {0};
    try {
      UploadReader.read(
          source,
          cancellation,
          bytes -> {
            while (bytes.hasRemaining()) {
              if (sent[0] % PIECE_BYTES == 0) {
                Span piece = new Span(to + sent[0], Math.min(PIECE_BYTES, source.size() - sent[0]));
                send(Request.INITIALIZE.tag(), number, piece::write);
              }
              int count = (int) Math.min(bytes.remaining(), PIECE_BYTES - sent[0] % PIECE_BYTES);
              writeBulk(bytes.slice(bytes.position(), count));
              bytes.position(bytes.position() + count);
              sent[0] += count;
            }
          });
    } catch (ExecutorException brokenOff) {
      long owed = Math.min(source.size() - sent[0], Math.floorMod(-sent[0], PIECE_BYTES));
      for (; owed > 0; owed -= PADDING.capacity()) {
        writeBulk(PADDING.slice(0, (int) Math.min(owed, PADDING.capacity())));
      }
      throw brokenOff;
    }
  }

  /** Sends a request, and waits for its error text. */
  String ask(Request request, long number, Consumer<FrameWriter> body, Duration patience)
      throws IOException {
    send(request.tag(), number, body);
    if (!pumped) {
      worker.allow(patience);
    }
    return StandardCharsets.UTF_8.decode(awaitAnswer(patience)).toString();
  }

  private ByteBuffer awaitAnswer(Duration patience) throws IOException {
    flush();
    if (!pumped) {
      while (answers.isEmpty()) {
        dispatch();
      }
      worker.allow(Worker.PATIENCE);
    }
    try {
      // An answer also waits for the commands before it, which have their own limit.
      Duration longest = patience.plus(device.settings().maxTimeout());
      Optional<ByteBuffer> answer = answers.poll(longest.toMillis(), TimeUnit.MILLISECONDS);
      return requireNonNullElse(answer, Optional.<ByteBuffer>empty())
          .orElseThrow(() -> new EOFException("the worker did not answer"));
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  void unloadKernels() {
    send(Request.UNLOAD.tag(), 0, body -> {});
  }

  /** Takes events until the worker ends, and runs {@code idle} whenever it has had all so far. */
  void pump(Flushable idle) throws IOException {
    try {
      while (true) {
        dispatch();
        if (!worker.input().hasInput()) {
          idle.flush();
        }
        // Only now, so that the client does not wait for it.
        learn();
      }
    } finally {
      answers.add(Optional.empty());
    }
  }

  /** Waits for one event. A kernel may have overwritten the worker, so it may be anything. */
  public void dispatch() throws IOException {
    Frame frame = worker.input().read();
    long number = frame.sequence();
    if (frame.tag() == Report.ANSWER) {
      answers.add(Optional.of(frame.decode(FrameReader::getBytes)));
      return;
    }
    Listener hearer = listener;
    if (hearer == null) {
      throw new ProtocolException("the worker spoke unasked");
    } else if (frame.tag() == Report.TIMES) {
      noteTimes(frame.decode(FrameReader::getBytes));
    } else if (frame.tag() == Report.STOP) {
      failedSinceCompletion = true;
      failures.incrementAndGet();
      hearer.stopped(number, frame.decode(Stop::read));
    } else {
      dispatch(number, Event.read(frame), hearer);
    }
  }

  private void dispatch(long number, Event event, Listener hearer) throws IOException {
    if (event instanceof Event.Completed completed) {
      if (number == family) {
        return;
      }
      endedUpTo = number;
      hearer.completed(number, completed.nanos());
      if (!pumped) {
        learn();
      }
    } else if (event instanceof Event.Data data) {
      hearer.data(number, data.bytes(), worker.input());
    } else if (event instanceof Event.Printed printed) {
      hearer.printed(number, printed.text());
    } else {
      throw new ProtocolException("the worker sent an event that is its host's to send");
    }
  }

  private void noteTimes(ByteBuffer times) {
    Iterator<PlannedLaunch> launches = inFlight.iterator();
    LaunchSummary totals = summary;
    while (times.remaining() >= 2 * Long.BYTES && launches.hasNext()) {
      PlannedLaunch launch = launches.next();
      if (launch.sequence == times.getLong(times.position())) {
        launch.nanos = times.getLong(times.position() + Long.BYTES);
        if (totals != null && launch.nanos > 0) {
          totals.timed(launch);
        }
        times.position(times.position() + 2 * Long.BYTES);
      }
    }
  }

  /** Forgets the launches that have ended, once their times have been noted. */
  private void learn() {
    if (endedUpTo == 0) {
      return;
    }
    List<PlannedLaunch> ended = new ArrayList<>();
    for (PlannedLaunch next = inFlight.peek();
        next != null && next.sequence <= endedUpTo;
        next = inFlight.peek()) {
      ended.add(inFlight.remove());
    }
    if (!failedSinceCompletion && !ended.isEmpty()) {
      learnFrom(ended);
    }
    failedSinceCompletion = false;
    endedUpTo = 0;
  }

  private void learnFrom(List<PlannedLaunch> ended) {
    device.supply().learnFrom(ended);
    device.metrics().ran(ended);
  }

  /** The launches that have been sent and are not known to have ended. */
  List<PlannedLaunch> inFlight() {
    return List.copyOf(inFlight);
  }

  /** Ends a worker that can no longer be used, and says what became of it. */
  public String lose() {
    device.workers().countLoss();
    return worker.autopsy();
  }

  DeviceContext device() {
    return device;
  }
}
