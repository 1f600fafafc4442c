import dev.caraway.client.Arg;
import dev.caraway.client.Block;
import dev.caraway.client.CarawayClient;
import dev.caraway.client.Data;
import dev.caraway.client.Device;
import dev.caraway.client.ElementType;
import dev.caraway.client.Grid;
import dev.caraway.client.Job;
import dev.caraway.client.Kernel;
import dev.caraway.client.Launch;
import dev.caraway.client.Session;
import dev.caraway.client.SessionOptions;
import dev.caraway.client.Source;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Times one device through an agent against the same device in the server's own pool. */
final class RemoteCost {
  private static final int TRANSFER_BYTES = 256 << 20;
  private static final int WIDTH = 1920;
  private static final int HEIGHT = 1080;

  private final CarawayClient client;
  private final Race race;
  private final Session local;
  private final Session remote;

  private interface Contender {
    void run(Session session) throws Exception;
  }

  private RemoteCost(CarawayClient client, ProcessHandle server) throws InterruptedException {
    this.client = client;
    race = new Race(server);
    Device device = Loopback.await(client, "server", "ready");
    System.out.println(device.name());
    local = client.openSession(SessionOptions.defaults().device(device.id()));
    remote =
        client.openSession(
            SessionOptions.defaults().device(Loopback.await(client, "agent", "ready").id()));
  }

  static void measure(Loopback cluster) throws Exception {
    Loopback.Started server = cluster.server();
    Loopback.Started agent = cluster.agent();
    try (CarawayClient client = CarawayClient.connect(server.said())) {
      RemoteCost bench = new RemoteCost(client, server.process().toHandle());
      bench.launches();
      bench.transfers();
      bench.frames();
    }
    Path status = Path.of("/proc/" + agent.process().pid() + "/status");
    if (Files.exists(status)) {
      long kib =
          Long.parseLong(Files.readString(status).replaceFirst("(?s).*VmHWM:\\s+(\\d+).*", "$1"));
      System.out.printf("The agent's peak memory, without its workers: %d MiB%n", kib >> 10);
    }
  }

  /** Prints the medians, and how many of {@code units} that makes in a second. */
  private void compare(
      String what, int turns, int callsPerTurn, double units, String unit, Contender contender)
      throws Exception {
    double[] micros =
        race.medians(
            3 * turns,
            turns,
            callsPerTurn,
            () -> contender.run(local),
            () -> contender.run(remote));
    System.out.printf(
        "%s: %.2f times the time. Local %.2f ms (%.0f %s/s); remote %.2f ms (%.0f %s/s)%n",
        what,
        micros[1] / micros[0],
        micros[0] / 1e3,
        units * 1e6 / micros[0],
        unit,
        micros[1] / 1e3,
        units * 1e6 / micros[1],
        unit);
  }

  private void launches() throws Exception {
    Kernel add =
        client
            .compile(Source.of("add.cu", "__global__ void add(int *p) { p[threadIdx.x]++; }"))
            .kernel("add");
    Map<Session, Integer> counts = new HashMap<>();
    List.of(local, remote).forEach(session -> session.allocate("sums", ElementType.I32, 32));
    for (int launches : new int[] {1, 1000}) {
      compare(
          launches + " tiny launches in one job",
          100,
          launches == 1 ? 100 : 1,
          launches,
          "launches",
          session -> {
            Launch launch = add.launch(Grid.of(1), Block.of(32), session.buffer("sums"));
            session.run(
                Job.builder().steps(Collections.nCopies(launches, launch)).summaryOnly().build());
            counts.merge(session, launches, Integer::sum);
          });
    }
    counts.forEach(
        (session, count) ->
            ClusterBench.require(
                session.buffer("sums").readInts()[0] == count, "launches were lost"));
  }

  private void transfers() throws Exception {
    byte[] noise = new byte[TRANSFER_BYTES];
    new Random(1).nextBytes(noise);
    ByteBuffer sent = ByteBuffer.allocateDirect(TRANSFER_BYTES).put(noise).flip();
    ByteBuffer received = ByteBuffer.allocateDirect(TRANSFER_BYTES);
    compare(
        "256 MiB up",
        5,
        1,
        TRANSFER_BYTES / 1e6,
        "MB",
        session -> session.buffer("large").write(Data.of(ElementType.U8, sent)));
    compare(
        "256 MiB down",
        5,
        1,
        TRANSFER_BYTES / 1e6,
        "MB",
        session -> session.buffer("large").read(0, Data.of(ElementType.U8, received)));
    ClusterBench.require(sent.equals(received), "a transfer changed the bytes");
  }

  private void frames() throws Exception {
    Kernel edges = client.compile(Path.of("examples/edges.cu")).kernel("edges");
    byte[] frame = new byte[WIDTH * HEIGHT];
    new Random(2).nextBytes(frame);
    Map<Session, byte[]> results =
        Map.of(local, new byte[frame.length], remote, new byte[frame.length]);
    Block block = Block.of(16, 16);
    compare(
        "A grey 1080p frame through Sobel's filter and back",
        40,
        5,
        1,
        "frames",
        session ->
            session.run(
                edges.launch(
                    Grid.covering(WIDTH, HEIGHT, block),
                    block,
                    Arg.in(frame),
                    Arg.out(results.get(session)),
                    Arg.i32(WIDTH),
                    Arg.i32(HEIGHT))));
    ClusterBench.require(
        Arrays.equals(results.get(local), results.get(remote))
            && !Arrays.equals(results.get(local), new byte[frame.length]),
        "the frames differ");
  }
}
