import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caraway.client.CarawayClient;
import dev.caraway.client.Data;
import dev.caraway.client.Job;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Counts the jobs that one server gets through with more and more simulated agents. */
final class Scale {
  private static final int[] AGENTS = {1, 3, 10, 30, 100};
  private static final Duration WARM_UP = Duration.ofSeconds(10);
  private static final Duration MEASURED = Duration.ofSeconds(10);

  private final CarawayClient client;
  private final Job job = Job.builder().buffer("b", Data.of(new byte[1024])).output("b").build();
  private final LongAdder done = new LongAdder();
  private volatile boolean running;

  private Scale(CarawayClient client) {
    this.client = client;
  }

  static void measure(Loopback cluster) throws Exception {
    Loopback.Started server = cluster.server("--no-local-devices", "--tenant-requests=512");
    Loopback.Started agents = cluster.java("(Ready)", List.of("SimulatedAgents", cluster.url()));
    System.out.printf(
        "SIMULATED agents, each of which takes 2 jobs at once and sleeps %d ms for each.%n",
        SimulatedAgents.JOB_MILLIS);
    System.out.println(
        "agents  jobs/s  of ideal   CPU us/job: server  NATS  agents  client   cores busy");
    try (CarawayClient client = CarawayClient.connect(server.said())) {
      for (int count : AGENTS) {
        agents.process().getOutputStream().write((count + "\n").getBytes(UTF_8));
        agents.process().getOutputStream().flush();
        Loopback.await(client, SimulatedAgents.name(count - 1), "ready");
        new Scale(client).load(count, List.of(server, cluster.nats, agents));
      }
    }
  }

  /** Three clients for each agent's two places, so that a job is always waiting. */
  private void load(int agents, List<Loopback.Started> processes) throws Exception {
    running = true;
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Future<?>> clients =
          IntStream.range(0, 3 * agents)
              .<Future<?>>mapToObj(i -> threads.submit(this::sendJobs))
              .toList();
      Thread.sleep(WARM_UP.toMillis() * (agents < 30 ? 1 : 4));
      long[] before = sample(processes);
      Thread.sleep(MEASURED.toMillis());
      long[] after = sample(processes);
      running = false;
      for (Future<?> ended : clients) {
        ended.get();
      }
      double[] spent =
          IntStream.range(0, after.length).mapToDouble(i -> after[i] - before[i]).toArray();
      double rate = spent[1] * 1e9 / spent[0];
      System.out.printf(
          "%6d %7.0f %9.2f %20.0f %5.0f %7.0f %7.0f %12.1f%n",
          agents,
          rate,
          rate / (agents * 2000.0 / SimulatedAgents.JOB_MILLIS),
          spent[2] / spent[1] / 1e3,
          spent[3] / spent[1] / 1e3,
          spent[4] / spent[1] / 1e3,
          spent[5] / spent[1] / 1e3,
          Arrays.stream(spent, 2, spent.length).sum() / spent[0]);
    } finally {
      running = false;
      threads.shutdownNow();
    }
  }

  private void sendJobs() {
    while (running) {
      ClusterBench.require(client.run(job).output("b").byteSize() == 1024, "an output was cut short");
      done.increment();
    }
  }

  /** The time, the jobs, and the processor time of each process and then of this one. */
  private long[] sample(List<Loopback.Started> processes) {
    LongStream own =
        LongStream.of(ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos());
    LongStream others = processes.stream().mapToLong(Loopback.Started::processorNanos);
    return LongStream.concat(
            LongStream.of(System.nanoTime(), done.sum()), LongStream.concat(others, own))
        .toArray();
  }
}
