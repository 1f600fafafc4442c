package dev.caraway.executor.local;

import static java.util.Objects.requireNonNull;

import dev.caraway.executor.job.JobResult;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One device's meters. */
final class DeviceMetrics {
  final Timer planTime;
  final Timer buildTime;
  private final Counter deviceSeconds;
  private final Map<JobResult.CacheOutcome, Counter> launches =
      new EnumMap<>(JobResult.CacheOutcome.class);

  DeviceMetrics(MeterRegistry registry, Tags device) {
    planTime = registry.timer("caraway.translate", device);
    buildTime = registry.timer("caraway.build", device);
    deviceSeconds = registry.counter("caraway.device.seconds", device);
    for (JobResult.CacheOutcome outcome : JobResult.CacheOutcome.values()) {
      launches.put(
          outcome, registry.counter("caraway.launches", device.and("cache", outcome.label())));
    }
  }

  void ran(List<PlannedLaunch> planned, long deviceNanos) {
    deviceSeconds.increment(deviceNanos / 1e9);
    int unusual = 0;
    for (PlannedLaunch launch : planned) {
      if (launch.cache != JobResult.CacheOutcome.MEMORY) {
        requireNonNull(launches.get(launch.cache)).increment();
        unusual++;
      }
    }
    requireNonNull(launches.get(JobResult.CacheOutcome.MEMORY)).increment(planned.size() - unusual);
  }
}
