package dev.caraway.executor.worker;

import dev.caraway.executor.wire.Batch;
import dev.caraway.executor.wire.Build;
import dev.caraway.executor.wire.Connection;
import dev.caraway.executor.wire.DeviceChoice;
import dev.caraway.executor.wire.FrameReader;
import dev.caraway.executor.wire.FrameWriter;
import dev.caraway.executor.wire.Load;
import dev.caraway.executor.wire.PollingChannel;
import dev.caraway.executor.wire.Request;
import dev.caraway.executor.wire.SharedFile;
import dev.caraway.executor.wire.SharedSlots;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.jocl.CLException;
import org.jspecify.annotations.Nullable;

/** Connects to the socket that its one argument names, and serves until the host goes. */
public final class WorkerMain {
  /** The exit status after a failure in Java or a refused call, as opposed to a crash. */
  public static final int FAILED_STATUS = 2;

  private final Connection connection;
  private final Supervisor supervisor;
  private @Nullable BatchRunner runner;
  private @Nullable SharedSlots shared;

  private WorkerMain(Connection connection) {
    this.connection = connection;
    this.supervisor = Supervisor.start(connection);
  }

  public static void main(String[] arguments) {
    int status = 0;
    try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(arguments[0]))) {
      socket.setOption(StandardSocketOptions.SO_SNDBUF, 1 << 20);
      new WorkerMain(new Connection(PollingChannel.over(socket))).start();
    } catch (EOFException hostHasGone) {
      // This is how a worker is told to end.
    } catch (IOException | RuntimeException | Error failure) {
      new Exception("The worker failed", failure).printStackTrace(System.err);
      status = FAILED_STATUS;
    }
    Runtime.getRuntime().halt(status);
  }

  private void start() throws IOException {
    FrameReader first = connection.receive();
    if (first.getEnum(Request.values()) == Request.DESCRIBE) {
      FrameWriter reply = new FrameWriter();
      Platforms.describe().write(reply);
      reply(reply);
      return;
    }
    OpenDevice device;
    try {
      device = new OpenDevice(DeviceChoice.read(first));
    } catch (CLException | LinkageError failure) {
      reply(new FrameWriter().putString(failure.toString()));
      return;
    }
    reply(new FrameWriter().putString(""));
    Programs programs = new Programs(device);
    while (true) {
      serve(connection.receive(), device, programs);
    }
  }

  private void serve(FrameReader frame, OpenDevice device, Programs programs) throws IOException {
    Request request = frame.getEnum(Request.values());
    FrameWriter reply = new FrameWriter();
    switch (request) {
      case RUN -> {
        if (runner == null) {
          // Not before, because a worker that only builds needs no device memory.
          runner = new BatchRunner(device, programs, connection, supervisor);
        }
        runner.run(Batch.read(frame), shared);
        shared = null;
        return;
      }
      case SHARE -> {
        ByteBuffer memory = SharedFile.adopt(frame.getString());
        shared = memory == null ? null : new SharedSlots(connection, memory);
        reply.putBoolean(shared != null);
      }
      case BUILD -> programs.build(Build.read(frame)).write(reply);
      case LOAD -> reply.putString(programs.load(Load.read(frame)));
      case UNLOAD -> {
        programs.unloadAll();
        reply.putString("");
      }
      case DESCRIBE, OPEN -> throw new IllegalStateException(request + " must come first");
    }
    reply(reply);
  }

  private void reply(FrameWriter frame) throws IOException {
    connection.send(frame);
    connection.flush();
  }
}
