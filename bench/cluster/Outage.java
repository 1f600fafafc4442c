import dev.caraway.client.CarawayClient;

/** Times how long a server takes to notice that an agent has vanished. */
final class Outage {
  private static final int ROUNDS = 3;

  private Outage() {}

  static void measure(Loopback cluster) throws Exception {
    try (CarawayClient client =
        CarawayClient.connect(cluster.server("--no-local-devices").said())) {
      for (int round = 0; round < ROUNDS; round++) {
        Process agent = cluster.agent().process();
        Loopback.await(client, "agent", "ready");
        // At different points between two announcements.
        Thread.sleep(round * 2000L / ROUNDS);
        long start = System.nanoTime();
        agent.destroyForcibly();
        Loopback.await(client, "agent", "offline");
        System.out.printf(
            "A killed agent is offline after %.1f s%n", (System.nanoTime() - start) / 1e9);
      }
    }
  }
}
