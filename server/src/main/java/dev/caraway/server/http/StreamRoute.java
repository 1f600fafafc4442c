package dev.caraway.server.http;

import dev.caraway.executor.DeviceKind;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.device.Session;
import dev.caraway.executor.job.AddressRange;
import dev.caraway.executor.job.BufferSpec;
import dev.caraway.executor.job.Placement;
import dev.caraway.executor.job.SessionOptions;
import dev.caraway.server.support.Problem;
import dev.caraway.stream.Protocol;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.HttpStream;

/** {@code /v1/stream}, which opens a session and turns the connection into its command stream. */
final class StreamRoute {

  private static final int MAX_ADDRESS_BITS = 52;
  private static final Set<String> PARAMETERS =
      new TreeSet<>(
          List.of(
              "device",
              "kind",
              "memoryBytes",
              "heapBytes",
              "addressBits",
              "skipAllocations",
              "maxAllocations",
              "share"));

  private final Services services;

  StreamRoute(Services services) {
    this.services = services;
  }

  void addTo(Router router) {
    router.add(HandlerType.GET, Protocol.PATH, this::upgrade);
  }

  private void upgrade(Context context, String tenant) {
    context.header("Upgrade", Protocol.NAME);
    if (!Protocol.NAME.equalsIgnoreCase(context.header("Upgrade"))
        || !context.method().equals(HandlerType.GET)) {
      throw Problem.of(
          426,
          ErrorCode.INVALID_REQUEST.code(),
          "This server's command stream needs 'Upgrade: "
              + Protocol.NAME
              + "'. Use a client of the server's release.");
    }
    boolean shares = Query.number(context, "share", 0, 1).orElse(0) == 1;
    Session session = services.pool().openSession(tenant, options(context));
    BooleanSupplier keyIsValid = services.gate().watchKey(context, tenant);
    ServletContextRequest request = ServletContextRequest.getServletContextRequest(context.req());
    EndPoint endPoint = request.getConnectionMetaData().getConnection().getEndPoint();
    request.setAttribute(
        HttpStream.UPGRADE_CONNECTION_ATTRIBUTE,
        new UpgradedConnection(
            endPoint,
            connection -> services.streams().serve(session, connection, shares, keyIsValid)));
    context.header("Connection", "Upgrade");
    context.header(Protocol.SESSION_HEADER, session.id());
    context.header(Protocol.DEVICE_HEADER, session.deviceId());
    context.res().setStatus(101);
    context.res().setContentType(null);
  }

  private static SessionOptions options(Context context) {
    if (!PARAMETERS.containsAll(context.queryParamMap().keySet())) {
      throw Problem.invalid("A stream's parameters are " + PARAMETERS + ".");
    }
    String kindLabel = Query.text(context, "kind");
    DeviceKind kind =
        kindLabel == null
            ? null
            : Stream.of(DeviceKind.values())
                .filter(known -> known.label().equals(kindLabel))
                .findFirst()
                .orElseThrow(() -> Problem.invalid("'kind' must be gpu, cpu or accelerator."));
    Placement placement =
        new Placement(
            Query.text(context, "device"),
            kind,
            Query.number(context, "memoryBytes", 0, Long.MAX_VALUE).orElse(0));
    OptionalLong heapBytes = Query.number(context, "heapBytes", 0, BufferSpec.MAX_BYTES);
    return new SessionOptions(
        placement, null, heapBytes.isPresent() ? heapBytes.getAsLong() : null, addresses(context));
  }

  private static AddressRange addresses(Context context) {
    return new AddressRange(
        (int)
            Query.number(context, "addressBits", Integer.SIZE, MAX_ADDRESS_BITS)
                .orElse(AddressRange.USUAL_HOST_BITS),
        (int) Query.number(context, "skipAllocations", 0, AddressRange.MAX_SKIPPED).orElse(0),
        (int)
            Query.number(context, "maxAllocations", 1, AddressRange.MAX_ALLOCATIONS)
                .orElse(AddressRange.MAX_ALLOCATIONS));
  }
}
