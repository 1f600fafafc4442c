package dev.caraway.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caraway.cluster.nats.Broker;
import dev.caraway.cluster.nats.Codec;
import dev.caraway.cluster.nats.ObjectBucket;
import dev.caraway.cluster.nats.StorageFullException;
import dev.caraway.cluster.nats.Store;
import dev.caraway.executor.BufferSource;
import dev.caraway.server.support.Pieces;
import dev.caraway.server.support.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/**
 * Keeps the data of modules and jobs in the cluster's object store. It is cut into objects that fit
 * on the heap, so each is checked before any of it is used, and an outage repeats only one.
 */
final class Bundles {
  private static final int INLINE_BYTES = 8 * 1024;
  private static final int OBJECT_BYTES = 2 << 20;

  private final ObjectBucket objects;

  /** Named bytes, and a word about them. */
  record Entry(String name, String label, BufferSource content) {
    static Entry of(String label, String text) {
      return new Entry("", label, BufferSource.of(text.getBytes(UTF_8)));
    }

    String text() {
      return new String(toArray(content), UTF_8);
    }
  }

  private record Indexed(String name, String label, long bytes) {}

  Bundles(Broker broker) {
    objects = new ObjectBucket(broker, Store.DATA, Broker.PATIENCE);
  }

  Bundle write(Store table, String key, List<Entry> entries) {
    byte[] index =
        Codec.write(
            entries.stream()
                .map(entry -> new Indexed(entry.name, entry.label, entry.content.size()))
                .toList());
    List<BufferSource> sources = new ArrayList<>(List.of(BufferSource.of(index)));
    entries.forEach(entry -> sources.add(entry.content));
    BufferSource all = new Joined(sources);
    String name = table + "/" + key + "/" + UUID.randomUUID();
    if (all.size() <= INLINE_BYTES) {
      return new Bundle(
          name, all.size(), index.length, Base64.getEncoder().encodeToString(toArray(all)));
    }
    Bundle bundle = new Bundle(name, all.size(), index.length, null);
    AtomicInteger count = new AtomicInteger();
    try {
      Pieces.inBlocks(
          all, OBJECT_BYTES, block -> objects.put(name + "/" + count.getAndIncrement(), block));
    } catch (IOException failure) {
      delete(bundle);
      throw new UncheckedIOException(failure);
    } catch (StorageFullException full) {
      delete(bundle);
      throw full;
    }
    return bundle;
  }

  /** The entries' content is fetched when it is read. */
  List<Entry> read(Bundle bundle) {
    Reader reader = new Reader(bundle);
    List<Entry> entries = new ArrayList<>();
    long offset = bundle.indexBytes();
    for (Indexed entry : Codec.read(toArray(new Slice(reader, 0, offset)), Indexed[].class)) {
      entries.add(new Entry(entry.name, entry.label, new Slice(reader, offset, entry.bytes)));
      offset += entry.bytes;
    }
    return entries;
  }

  void delete(Bundle bundle) {
    for (long start = 0; bundle.inline() == null && start < bundle.bytes(); start += OBJECT_BYTES) {
      objects.delete(bundle.name() + "/" + start / OBJECT_BYTES);
    }
  }

  /**
   * Deletes a row and its data. Deleting a row takes room, so in a full store the data goes first.
   */
  void deleteWith(Bundle bundle, Runnable deleteRow) {
    try {
      deleteRow.run();
      delete(bundle);
    } catch (StorageFullException full) {
      delete(bundle);
      deleteRow.run();
    }
  }

  /** Removes what crashes have left. The function finds the bundle that a table's row has now. */
  void sweep(Instant before, BiFunction<Store, String, Optional<Bundle>> current) {
    objects.sweep(
        before,
        name -> {
          String[] path = name.split("/", -1);
          return current
              .apply(Store.valueOf(path[0]), path[1])
              .filter(bundle -> name.startsWith(bundle.name()))
              .isPresent();
        });
  }

  private static byte[] toArray(BufferSource source) {
    try {
      return Pieces.toArray(source);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private record Joined(List<BufferSource> sources) implements BufferSource {
    @Override
    public long size() {
      return sources.stream().mapToLong(BufferSource::size).sum();
    }

    @Override
    public void writeTo(WritableByteChannel target) throws IOException {
      for (BufferSource source : sources) {
        source.writeTo(target);
      }
    }
  }

  private record Slice(Reader reader, long offset, long size) implements BufferSource {
    @Override
    public void writeTo(WritableByteChannel target) throws IOException {
      for (long done = 0; done < size; ) {
        ByteBuffer object = reader.object((offset + done) / OBJECT_BYTES);
        int start = (int) ((offset + done) % OBJECT_BYTES);
        int count = (int) Math.min(size - done, object.limit() - start);
        Pieces.each(object.slice(start, count), target::write);
        done += count;
      }
    }
  }

  /** Neighbouring entries share an object, but a job that waits must not hold one on the heap. */
  private final class Reader {
    private final Bundle bundle;
    private WeakReference<ByteBuffer> last = new WeakReference<>(null);
    private long lastNumber;

    Reader(Bundle bundle) {
      this.bundle = bundle;
    }

    synchronized ByteBuffer object(long number) {
      ByteBuffer object = number == lastNumber ? last.get() : null;
      if (object == null) {
        object =
            bundle.inline() != null
                ? ByteBuffer.wrap(Base64.getDecoder().decode(bundle.inline()))
                : objects
                    .get(bundle.name() + "/" + number)
                    .orElseThrow(
                        () -> Problem.notFound("The data was deleted while it was being read."));
        last = new WeakReference<>(object);
        lastNumber = number;
      }
      return object;
    }
  }
}
