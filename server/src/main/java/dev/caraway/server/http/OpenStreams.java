package dev.caraway.server.http;

import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.ModuleCode;
import dev.caraway.executor.Threads;
import dev.caraway.executor.device.Session;
import dev.caraway.executor.device.StreamPeer;
import dev.caraway.executor.wire.ClientLink;
import dev.caraway.server.module.ImageReader;
import dev.caraway.server.support.Problem;
import dev.caraway.stream.Command;
import dev.caraway.stream.FrameInput;
import dev.caraway.stream.FrameOutput;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connections that carry command streams. Each has a session, and the two end together. */
public final class OpenStreams {
  private static final Logger LOG = LoggerFactory.getLogger(OpenStreams.class);

  private final ImageReader images;
  private final Set<Client> clients = ConcurrentHashMap.newKeySet();

  public OpenStreams(ImageReader images) {
    this.images = images;
  }

  /** Returns when the stream has ended. */
  void serve(
      Session session, UpgradedConnection connection, boolean shares, BooleanSupplier keyIsValid) {
    try (session;
        connection;
        ClientLink link = new ClientLink(connection.link())) {
      Client client = new Client(session, link, keyIsValid);
      clients.add(client);
      try {
        if (shares) {
          link.offerMemory(client.commands);
        }
        session.serve(client);
      } catch (ExecutorException refusal) {
        client.events.write(0, refusal.toEvent(true));
        client.events.flush();
      } finally {
        clients.remove(client);
      }
    } catch (IOException | ExecutorException gone) {
      LOG.debug("The stream of session {} has ended", session.id(), gone);
    }
  }

  /**
   * Ends the sessions of revoked keys, and the connections that outlast their sessions by not
   * reading.
   */
  public void tidy() {
    for (Client client : clients) {
      if (client.outlastsSession) {
        client.close();
      } else if (!client.keyIsValid.getAsBoolean()) {
        client.outlastsSession = true;
        Threads.named("revoke").newThread(client.session::close).start();
      } else {
        client.outlastsSession = client.session.isLost();
      }
    }
  }

  private final class Client implements StreamPeer {
    final Session session;
    final ClientLink link;
    final BooleanSupplier keyIsValid;
    final FrameInput commands;
    final FrameOutput events;
    boolean outlastsSession;

    Client(Session session, ClientLink link, BooleanSupplier keyIsValid) {
      this.session = session;
      this.link = link;
      this.keyIsValid = keyIsValid;
      commands = new FrameInput(link);
      events = new FrameOutput(link);
    }

    @Override
    public FrameInput commands() {
      return commands;
    }

    @Override
    public FrameOutput events() {
      return events;
    }

    @Override
    public ModuleCode module(Command.Load load) throws IOException {
      try {
        return images.read(session.tenant(), commands, load.bytes());
      } catch (Problem problem) {
        ErrorCode code =
            Stream.of(ErrorCode.values())
                .filter(problem::is)
                .findFirst()
                .orElse(ErrorCode.INTERNAL_ERROR);
        throw new ExecutorException(code, String.valueOf(problem.getMessage()), problem);
      }
    }

    @Override
    public void close() {
      try {
        link.disconnect();
      } catch (IOException failure) {
        LOG.debug("Cannot close the stream of session {}", session.id(), failure);
      }
    }
  }
}
