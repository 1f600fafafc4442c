package dev.caraway.executor.worker;

import static java.util.Objects.requireNonNullElse;

import dev.caraway.executor.wire.Anchors;
import dev.caraway.executor.wire.Run;
import dev.caraway.executor.wire.Span;
import dev.caraway.executor.wire.Stop;
import dev.caraway.executor.wire.View;
import dev.caraway.stream.Command;
import dev.caraway.translator.abi.LaunchQueue;
import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.abi.PrintBuffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jocl.CL;
import org.jocl.CLException;
import org.jspecify.annotations.Nullable;

/**
 * A session's memory, and the device's queue of work on it. Methods that queue work say whether all
 * of it was queued, and do not wait for it.
 */
final class DeviceQueue {
  /** What NVIDIA's driver answers once a kernel has faulted. */
  private static final int NVIDIA_ILLEGAL_ACCESS = -9999;

  /** About what it costs to wake a driver's thread. */
  private static final long BRIEF_NANOS = 5000;

  private static final long MAX_QUEUED_BYTES = 4L << 30;
  private static final long MAX_QUEUED_HOST_BYTES = 128L << 20;
  private static final long UNTIMED_BYTES = 1 << 20;
  private static final PrintBuffer.Output NOTHING_PRINTED = new PrintBuffer.Output("", null, 0);

  private final OpenDevice device;
  private final Slabs slabs;
  private final MemorySteps memory;
  private final Constants constants;
  private final Images images;
  private final StatusWords status;
  private final Completion completion;
  private final Pacing pacing;
  private final Timeline timeline;
  private final Launcher launcher;
  private Anchors anchors = Anchors.NONE;
  private long queuedBytes;
  private boolean busy;
  private boolean mayHavePrinted;
  private boolean freed;

  /**
   * What has come of the queued work.
   *
   * @param times as in {@link Report#TIMES}
   */
  record Settled(ByteBuffer times, String printed, @Nullable Stop fault, long faultedCommand) {}

  DeviceQueue(OpenDevice device, Supervisor supervisor) {
    this.device = device;
    slabs = new Slabs(device);
    memory = new MemorySteps(device, slabs);
    constants = new Constants(device, slabs);
    images = new Images(device, slabs);
    status = new StatusWords(device);
    completion = new Completion(device, status.buffer);
    pacing = new Pacing(device.limits.watchdogMillis(), device.limits.computeUnits());
    timeline = new Timeline(device);
    launcher =
        new Launcher(
            device, slabs, constants, images, status, completion, pacing, timeline, supervisor);
  }

  void allocate(List<Span> spans, List<View> views, List<Span> zeros) throws NoRoom {
    slabs.allocate(spans);
    views.forEach(slabs::add);
    zeros.forEach(span -> fill(Command.Fill.zeros(span.pointer(), span.bytes())));
  }

  void dropWorkingMemory() {
    launcher.dropWorkingMemory();
  }

  boolean holds(long address) {
    return slabs.find(address) != null;
  }

  /** The queue is in order, so work that is still in it keeps the memory. */
  void free(long address) {
    mayChange(address);
    slabs.free(Pointers.allocation(address));
    freed = true;
  }

  /** Outdates the copies that launches are given of some memory. */
  private void mayChange(long address) {
    constants.mayChange(address);
    images.mayChange(address);
  }

  /** Gives back to the driver what has been freed, for when there is nothing else to do. */
  void trim() {
    if (freed) {
      freed = false;
      slabs.trim();
    }
  }

  boolean swap(long first, long second) {
    images.mayChange(first);
    images.mayChange(second);
    slabs.swap(first, second);
    return true;
  }

  void anchor(Anchors pointers) {
    anchors = pointers;
  }

  /** Stores a direct buffer from its index 0 to its limit. */
  void write(long address, ByteBuffer bytes) {
    Slabs.Allocation to = slabs.get(address);
    device.write(to.buffer(), to.offsetOf(address), bytes);
    mayChange(address);
    pacing.memoryChanged();
  }

  void read(long address, ByteBuffer into) {
    Slabs.Allocation from = slabs.get(address);
    device.read(from.buffer(), from.offsetOf(address), into);
  }

  /** From here until {@link #settle}, each launch is timed. */
  void beginSteps() {
    if (queuedBytes > UNTIMED_BYTES) {
      // The time limit is for the steps, and not for clearing their buffers.
      finishCopies();
    }
    timeline.timeEach();
    pacing.memoryChanged();
  }

  /**
   * Queues a launch.
   *
   * @param backlog whether many more commands have arrived
   */
  boolean launch(long sequence, LoadedKernel kernel, Run run, boolean backlog)
      throws NoRoom, Completion.Unfinished {
    busy = true;
    mayHavePrinted |= kernel.prints;
    if (kernel.expectedNanos > BRIEF_NANOS) {
      device.hold.release();
    } else if (device.isCpu && backlog) {
      device.hold.begin();
    }
    return launcher.launch(sequence, kernel, run, anchors);
  }

  boolean fill(Command.Fill fill) {
    memory.fill(fill);
    constants.filled(fill);
    images.mayChange(fill.to());
    // Loops clear their sums before each launch, which seldom makes the next one dearer.
    if (!fill.pattern().equals(ByteBuffer.allocate(fill.pattern().remaining()))) {
      pacing.memoryChanged();
    }
    return pace(fill.pattern().remaining() * fill.count());
  }

  boolean copy(Command.Copy copy) throws NoRoom {
    memory.copy(copy);
    mayChange(copy.to());
    pacing.memoryChanged();
    return pace(copy.bytes() * copy.rows());
  }

  /** Fills and copies have no events, so their bytes bound the queue, for a job to stop in time. */
  private boolean pace(long bytes) {
    busy = true;
    queuedBytes += bytes;
    if (queuedBytes > (device.limits.hostMemory() ? MAX_QUEUED_HOST_BYTES : MAX_QUEUED_BYTES)) {
      finishCopies();
    }
    return true;
  }

  private void finishCopies() {
    device.finish();
    queuedBytes = 0;
  }

  /** Whether work has been queued since {@link #settle}. */
  boolean isBusy() {
    return busy;
  }

  /** Whether {@link #settle} is likely to take long. */
  boolean staysBusy() {
    return timeline.staysBusy();
  }

  /** It waits for the device, if a kernel that can fault has been queued since the last look. */
  boolean hasFaulted() {
    return status.faulted();
  }

  /** Waits for all that has been queued, up to the command with that number. */
  Settled settle(long latest) throws Completion.Unfinished {
    timeline.collectEarly();
    // First, since a fault may only follow from what a killed launch left undone.
    completion.check();
    if (!status.isUnread()) {
      device.finish();
    }
    boolean faulted = status.faulted();
    ByteBuffer times = timeline.takeTimes();
    PrintBuffer.Output printed = mayHavePrinted ? takePrinted() : NOTHING_PRINTED;
    busy = false;
    mayHavePrinted = false;
    queuedBytes = 0;
    if (!faulted) {
      return new Settled(times, printed.stdout(), null, 0);
    }
    long faulting = status.faultedCommand(latest);
    Stop fault =
        new Stop(
            Stop.Kind.FAULTED, requireNonNullElse(printed.assertion(), ""), status.takeReport());
    // Launches after a fault do nothing, so their times would mislead.
    return new Settled(times.limit(0), printed.stdout(), fault, faulting);
  }

  private PrintBuffer.Output takePrinted() {
    Slabs.Allocation at = slabs.get(anchors.printBuffer());
    int used =
        PrintBuffer.usedBytes(device.read(at.buffer(), at.start(), PrintBuffer.HEADER_BYTES));
    if (used == 0) {
      return NOTHING_PRINTED;
    }
    ByteBuffer printed = device.read(at.buffer(), at.start(), used);
    device.zero(at.buffer(), at.start(), used);
    return PrintBuffer.decode(printed);
  }

  /** Empties the launch queue, once the device has settled. */
  ByteBuffer takeLaunches() {
    Slabs.Allocation at = slabs.find(anchors.launchQueue());
    int used =
        at == null
            ? 0
            : LaunchQueue.recordBytes(
                device.read(at.buffer(), at.start(), LaunchQueue.COUNTER_BYTES));
    if (at == null || used == 0) {
      return ByteBuffer.allocate(0);
    }
    ByteBuffer records = device.read(at.buffer(), at.start() + LaunchQueue.RECORDS, used);
    device.zero(at.buffer(), at.start(), LaunchQueue.COUNTER_BYTES);
    device.zero(at.buffer(), at.start() + LaunchQueue.RECORDS, used);
    return records;
  }

  /** The first timed launch that has not ended. Any thread may ask. */
  long firstUnfinished(long otherwise) {
    return timeline.firstUnfinished(otherwise);
  }

  /** Drivers give one answer to a bad address and to a reset. Only the time tells them apart. */
  Stop explain(CLException failure) {
    int code = failure.getStatus();
    String error = CL.stringFor_errorCode(code);
    boolean meansCrash =
        code == CL.CL_OUT_OF_RESOURCES
            || code == CL.CL_INVALID_COMMAND_QUEUE
            || code == CL.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
            || code == NVIDIA_ILLEGAL_ACCESS;
    if (timeline.isEmpty() || !meansCrash) {
      return new Stop(Stop.Kind.DRIVER_ERROR, error);
    }
    long limit = TimeUnit.MILLISECONDS.toNanos(device.limits.watchdogMillis());
    boolean reset = limit > 0 && timeline.nanosUnanswered() > limit / 2;
    return new Stop(reset ? Stop.Kind.RESET : Stop.Kind.CRASHED, error);
  }
}
