package dev.caraway.executor.core;

import dev.caraway.executor.Caller;
import dev.caraway.executor.Cancellation;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.ModuleCode;
import dev.caraway.executor.device.MemoryQuota;
import dev.caraway.executor.device.StreamPeer;
import dev.caraway.executor.job.BufferSpec;
import dev.caraway.executor.job.JobOptions;
import dev.caraway.executor.job.Step;
import dev.caraway.executor.kernel.BoundKernel;
import dev.caraway.executor.kernel.Executable;
import dev.caraway.stream.Command;
import dev.caraway.stream.Event;
import dev.caraway.stream.Frame;
import dev.caraway.stream.FrameInput;
import dev.caraway.stream.Protocol;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Launch;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Serves an outside client's commands. The calling thread checks each and passes it to the worker,
 * while a {@link ClientEvents} passes back what comes of them.
 */
public final class ClientStream {

  private final DeviceContext device;
  private final SessionCore core;
  private final SessionMemory memory;
  private final StreamPeer peer;
  private final FrameInput commands;
  private final MemoryQuota quota;
  private final ClientEvents events;
  private final ClientModules modules;
  private final Caller caller;
  private final Set<Executable> anchored = Collections.newSetFromMap(new WeakHashMap<>());
  private final Lookahead lookahead = new Lookahead();
  private @Nullable LaunchSummary summary;
  private long sequence;

  /** Whether the host itself has refused a command since the last wait. */
  private boolean skipping;

  public ClientStream(
      String tenant, SessionCore core, SessionMemory memory, StreamPeer peer, MemoryQuota quota) {
    this.device = core.device();
    this.core = core;
    this.memory = memory;
    this.peer = peer;
    this.quota = quota;
    core.chargeTo(quota);
    commands = peer.commands();
    Cancellation cancellation = new Cancellation();
    events = new ClientEvents(core, memory.space(), peer, cancellation);
    caller = new Caller(tenant, cancellation, events);
    modules = new ClientModules(device, caller);
  }

  /** Returns once the client or the worker has gone. The worker is then closed. */
  public void serve() {
    events.start();
    commands.flushBeforeWaiting(core::flush);
    try (modules) {
      while (true) {
        serve(commands.read(Protocol.MAX_COMMAND_BYTES));
      }
    } catch (ProtocolException malformed) {
      events.end(sequence, StreamPeer.malformed(malformed));
    } catch (IOException gone) {
      // The thread that takes the worker's events tells the client, if it is the worker that went.
    } finally {
      events.close();
    }
  }

  private void serve(Frame frame) throws IOException {
    if (frame.sequence() != ++sequence) {
      throw new ProtocolException("command " + sequence + " has the number " + frame.sequence());
    }
    events.handling(sequence);
    try {
      carryOut(peer.decode(frame));
    } catch (RuntimeException | StackOverflowError refusal) {
      skipping = true;
      events.refused(ExecutorException.of(refusal));
      core.refuse(sequence);
    }
    events.handling(0);
  }

  private void carryOut(Command command) throws IOException {
    AddressSpace space = memory.space();
    if (command instanceof Command.Wait || command instanceof Command.RecordTime) {
      skipping &= command instanceof Command.RecordTime;
      core.send(sequence, command);
    } else if (command instanceof Command.Allocate allocate) {
      Allocation made = change(change -> change.raw(allocate.address(), allocate.bytes()));
      events.answer(sequence, new Event.Allocated(made.address()));
    } else if (command instanceof Command.Free free) {
      free(free.address());
    } else if (command instanceof Command.Load load) {
      ModuleCode code = peer.module(load);
      events.answer(
          sequence,
          modules.load(
              load, code, (name, module) -> change(change -> change.moduleData(name, module))));
    } else if (command instanceof Command.Unload unload) {
      delete(modules.unload(unload.module()));
    } else if (command instanceof Command.Limits limits) {
      setLimits(limits.heapBytes(), limits.stackBytes());
    } else if (command instanceof Command.Reach reach) {
      events.answer(sequence, modules.reach(reach.module(), reach.kernel()));
    } else if (command instanceof Command.Summarise) {
      events.answer(sequence, new Event.Summary(summarise()));
    } else if (command instanceof Command.Write write) {
      write(write);
    } else if (skipping) {
      return;
    } else if (command instanceof Command.Launch launch) {
      launch(launch);
    } else if (command instanceof Command.Read read) {
      core.send(sequence, new Command.Read(space.resolve(read.from(), read.bytes()), read.bytes()));
    } else if (command instanceof Command.Fill fill) {
      long to =
          space.resolve(
              fill.to(),
              AddressSpace.extent(
                  fill.count(), fill.pattern().remaining(), fill.pattern().remaining()));
      core.send(sequence, new Command.Fill(to, fill.count(), fill.pattern()));
    } else if (command instanceof Command.Copy copy) {
      core.send(sequence, space.resolve(copy));
    }
  }

  private String summarise() {
    String text = summary == null ? "" : summary.text();
    summary = new LaunchSummary();
    core.summariseIn(summary);
    return text;
  }

  private void setLimits(long heapBytes, int stackBytes) {
    if (heapBytes < 0 || heapBytes > BufferSpec.MAX_BYTES) {
      throw ExecutorException.invalid("The heap may have " + BufferSpec.MAX_BYTES + " bytes.");
    } else if (stackBytes < 0 || stackBytes > JobOptions.MAX_STACK_BYTES) {
      throw ExecutorException.invalid(
          "A thread's stack may have " + JobOptions.MAX_STACK_BYTES + " bytes.");
    }
    if (heapBytes != 0) {
      memory.sizeHeap(heapBytes);
    }
    if (stackBytes != 0) {
      modules.sizeStacks(stackBytes);
    }
  }

  private void write(Command.Write write) throws IOException {
    boolean taken = false;
    try {
      if (!skipping) {
        core.send(
            sequence,
            new Command.Write(memory.space().resolve(write.to(), write.bytes()), write.bytes()));
        taken = true;
      }
    } finally {
      commands.readBulk(write.bytes(), taken ? core::writeBulk : piece -> {});
    }
  }

  private void launch(Command.Launch command) throws IOException {
    Dim3 grid = new Dim3(command.grid().x(), command.grid().y(), command.grid().z());
    Dim3 block = new Dim3(command.block().x(), command.block().y(), command.block().z());
    Step.Launch.requireWithinLimits(grid, block, command.sharedBytes());
    BoundKernel kernel = modules.kernel(command.module(), command.kernel());
    KernelSignature signature = kernel.signature();
    PlannedLaunch.checkShape(signature, block, command.sharedBytes());
    ByteBuffer parameters = command.parameters();
    if (parameters.remaining() != signature.parameterBytes()) {
      throw new ExecutorException(
          ErrorCode.INVALID_LAUNCH,
          "Kernel %s takes %d bytes of arguments, not %d."
              .formatted(signature.name(), signature.parameterBytes(), parameters.remaining()));
    }
    if (device.supply().specializesWhenHot() && lookahead.mustWait(events.lastCompleted())) {
      core.send(sequence - 1, new Command.RecordTime());
      core.flush();
      events.awaitCompleted(sequence - 1);
    }
    lookahead.add(sequence, kernel.specializer().lastNanos());
    events.launching(signature.name());
    long start = summary == null ? 0 : System.nanoTime();
    Launch launch =
        new Launch(
            grid, block, command.sharedBytes(), parameters, memory.space().sizesFor(parameters));
    PlannedLaunch planned =
        new PlannedLaunch(
            0, kernel, launch, modules.data(command.module()), command.cooperative(), caller);
    device.supply().prepare(planned, caller);
    core.load(planned, caller);
    if (summary != null) {
      summary.prepared(planned, System.nanoTime() - start);
    }
    if (!anchored.contains(planned.executable)) {
      core.anchor(sequence, change(change -> change.anchors(List.of(planned.executable), null)));
      anchored.add(planned.executable);
    }
    if (!planned.launchesChildren()) {
      core.launch(sequence, planned);
    } else if (new LaunchFamily(core, memory.space(), planned, caller, events.timeLeft())
        .run(sequence)) {
      // The client has not been told that the command has ended.
      core.send(sequence, new Command.RecordTime());
    }
  }

  private void free(long address) throws IOException {
    if (memory.find(address) == null) {
      throw new ExecutorException(
          ErrorCode.ILLEGAL_ADDRESS,
          "No allocation starts at " + memory.space().describe(address) + ".");
    }
    delete(address);
  }

  private void delete(Object name) throws IOException {
    change(
        change -> {
          change.delete(name);
          return name;
        });
  }

  private <T> T change(Function<MemoryChange, T> plan) throws IOException {
    try (MemoryChange change = new MemoryChange(memory, false)) {
      T result = plan.apply(change);
      quota.reserve(change.newBytes());
      change.send(core, sequence, true, caller.cancellation());
      change.commit(core, sequence);
      return result;
    } finally {
      quota.settle();
    }
  }
}
