import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Times contenders in turns, so that other load on the machine touches them alike. */
final class Race {
  /** Ends a warm-up, and then a measurement, early on a slow machine. */
  private static final long LONGEST_PHASE_NANOS = TimeUnit.SECONDS.toNanos(20);

  interface Work {
    void run() throws Exception;
  }

  private final ProcessHandle server;
  private double[][] processorMicros;

  Race(ProcessHandle server) {
    this.server = server;
  }

  /** Each contender's median time for one call after warm-up, in microseconds. */
  double[] medians(int warmUpTurns, int turns, int callsPerTurn, Work... contenders)
      throws Exception {
    for (Work contender : contenders) {
      contender.run();
    }
    run(warmUpTurns, callsPerTurn, contenders);
    return run(turns, callsPerTurn, contenders);
  }

  private double[] run(int mostTurns, int callsPerTurn, Work[] contenders) throws Exception {
    List<ProcessHandle> workers = server.children().toList();
    long[][] nanos = new long[contenders.length][mostTurns * callsPerTurn];
    long[][] processorNanos = new long[contenders.length][3];
    long began = System.nanoTime();
    int calls = 0;
    for (;
        calls < nanos[0].length && System.nanoTime() - began < LONGEST_PHASE_NANOS;
        calls += callsPerTurn) {
      for (int who = 0; who < contenders.length; who++) {
        long[] before = processorNanos(workers);
        for (int call = 0; call < callsPerTurn; call++) {
          long start = System.nanoTime();
          contenders[who].run();
          nanos[who][calls + call] = System.nanoTime() - start;
        }
        long[] after = processorNanos(workers);
        for (int process = 0; process < after.length; process++) {
          processorNanos[who][process] += after[process] - before[process];
        }
      }
    }
    int count = calls;
    processorMicros =
        Stream.of(processorNanos)
            .map(
                totals -> LongStream.of(totals).mapToDouble(total -> total / 1e3 / count).toArray())
            .toArray(double[][]::new);
    return Stream.of(nanos)
        .mapToDouble(times -> Arrays.stream(times, 0, count).sorted().toArray()[count / 2] / 1e3)
        .toArray();
  }

  private long[] processorNanos(List<ProcessHandle> workers) {
    return new long[] {
      processorNanos(ProcessHandle.current()),
      processorNanos(server),
      workers.stream().mapToLong(Race::processorNanos).sum()
    };
  }

  private static long processorNanos(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }

  /** Where a contender of the last race spent the processor. The system counts it only roughly. */
  void printProcessorTime(String label, int contender) {
    double[] micros = processorMicros[contender];
    System.out.printf(
        "  Mean CPU, %s: client %.0f us, server %.0f us, workers %.0f us (load average %.1f)%n",
        label,
        micros[0],
        micros[1],
        micros[2],
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
  }
}
