package dev.caraway.cluster.remote;

import static java.util.Objects.requireNonNullElse;

import dev.caraway.cluster.protocol.Offer;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.DoubleAdder;

/** Shows a remote device's counters and timers among this server's, under the same names. */
final class RemoteMeters implements AutoCloseable {
  private final MeterRegistry registry;
  private final Map<List<Object>, Total> totals = new HashMap<>();

  RemoteMeters(MeterRegistry registry) {
    this.registry = registry;
  }

  /** A sum that goes on rising when the host starts again from zero. */
  private final class Total {
    final Meter meter;
    Offer.Reading last;
    final DoubleAdder count = new DoubleAdder();
    final DoubleAdder seconds = new DoubleAdder();

    Total(Offer.Reading first) {
      List<Tag> tags =
          first.tags().entrySet().stream()
              .map(tag -> Tag.of(tag.getKey(), tag.getValue()))
              .toList();
      meter =
          first.seconds() == null
              ? registry.counter(first.name(), tags)
              : FunctionTimer.builder(
                      first.name(),
                      this,
                      total -> total.count.longValue(),
                      total -> total.seconds.sum(),
                      TimeUnit.SECONDS)
                  .tags(tags)
                  .register(registry);
      last = zero(first);
    }

    void add(Offer.Reading reading) {
      double more = Math.max(0, reading.count() - last.count());
      count.add(more);
      seconds.add(
          Math.max(
              0,
              requireNonNullElse(reading.seconds(), 0.0)
                  - requireNonNullElse(last.seconds(), 0.0)));
      last = reading;
      if (meter instanceof Counter counter) {
        counter.increment(more);
      }
    }
  }

  private static Offer.Reading zero(Offer.Reading like) {
    return new Offer.Reading(like.name(), like.tags(), 0, null);
  }

  synchronized void update(List<Offer.Reading> readings, boolean restarted) {
    if (restarted) {
      totals.values().forEach(total -> total.last = zero(total.last));
    }
    for (Offer.Reading reading : readings) {
      totals
          .computeIfAbsent(List.of(reading.name(), reading.tags()), key -> new Total(reading))
          .add(reading);
    }
  }

  @Override
  public synchronized void close() {
    totals.values().forEach(total -> registry.remove(total.meter));
    totals.clear();
  }
}
