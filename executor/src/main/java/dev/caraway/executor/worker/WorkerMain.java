package dev.caraway.executor.worker;

import dev.caraway.executor.wire.Build;
import dev.caraway.executor.wire.DeviceChoice;
import dev.caraway.executor.wire.Report;
import dev.caraway.executor.wire.Request;
import dev.caraway.executor.wire.SharedFile;
import dev.caraway.executor.wire.WorkerLink;
import dev.caraway.stream.Frame;
import dev.caraway.stream.FrameInput;
import dev.caraway.stream.FrameOutput;
import dev.caraway.stream.FrameReader;
import dev.caraway.stream.FrameWriter;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;
import org.jocl.CLException;

/** Connects to the socket that its one argument names, and serves until the host goes. */
public final class WorkerMain {
  /** The exit status after a failure in Java or a refused call, as opposed to a crash. */
  public static final int FAILED_STATUS = 2;

  private final Supervisor supervisor = Supervisor.start();
  private final WorkerLink link;
  private final FrameInput in;
  private final FrameOutput out;

  private WorkerMain(WorkerLink link) {
    this.link = link;
    in = new FrameInput(link.source());
    out = new FrameOutput(link.sink());
  }

  public static void main(String[] arguments) {
    int status = 0;
    try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(arguments[0]))) {
      new WorkerMain(WorkerLink.over(socket)).start();
    } catch (EOFException hostHasGone) {
      // This is how a worker is told to end.
    } catch (IOException | RuntimeException | Error failure) {
      new Exception("The worker failed", failure).printStackTrace(System.err);
      status = FAILED_STATUS;
    }
    Runtime.getRuntime().halt(status);
  }

  private void start() throws IOException {
    Frame first = in.read();
    if (first.tag() == Request.DESCRIBE.tag()) {
      answer(Platforms.describe()::write);
      return;
    }
    OpenDevice device;
    try {
      device = new OpenDevice(first.decode(DeviceChoice::read));
    } catch (CLException | LinkageError failure) {
      answer(body -> body.putString(failure.toString()));
      return;
    }
    answer(body -> body.putString(""));
    Programs programs = new Programs(device);
    // A worker that only builds needs no device memory, and never gets past this loop.
    Frame next = in.read();
    while (next.tag() == Request.BUILD.tag()) {
      answer(programs.build(next.decode(Build::read))::write);
      next = in.read();
    }
    String shared = next.decode(FrameReader::getString);
    ByteBuffer memory = shared.isEmpty() ? null : SharedFile.adopt(shared);
    if (memory != null) {
      device.pin(memory);
    }
    answer(body -> body.putBoolean(memory != null));
    new CommandLoop(device, programs, memory == null ? link : link.asWorkerOf(memory), supervisor)
        .run();
  }

  private void answer(Consumer<FrameWriter> body) throws IOException {
    out.write(Report.ANSWER, 0, body);
    out.flush();
  }
}
