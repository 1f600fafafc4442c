package dev.caraway.cluster.nats;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import com.fasterxml.jackson.databind.util.ByteBufferBackedOutputStream;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.ObjectStore;
import io.nats.client.ObjectStoreOptions;
import io.nats.client.PurgeOptions;
import io.nats.client.api.ObjectInfo;
import io.nats.client.api.StreamInfoOptions;
import io.nats.client.support.NatsObjectStoreUtil;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** An object store, for values that fit on the heap. The client checks each against its digest. */
public final class ObjectBucket {
  private final Broker broker;
  private final Store store;
  private final Duration patience;
  private final ObjectStore bucket;

  /** Its calls wait out an outage for as long as {@code patience}. */
  public ObjectBucket(Broker broker, Store store, Duration patience) {
    this.broker = broker;
    this.store = store;
    this.patience = patience;
    bucket =
        broker.persist(
            () ->
                broker.connection.objectStore(
                    store.bucket(), ObjectStoreOptions.builder(broker.jetStream).build()));
  }

  public void put(String name, ByteBuffer value) {
    broker.attempt(
        () -> bucket.put(name, new ByteBufferBackedInputStream(value.duplicate())), patience);
  }

  public Optional<ByteBuffer> get(String name) {
    return broker.attempt(
        () -> {
          ObjectInfo info = bucket.getInfo(name);
          if (info == null) {
            return Optional.empty();
          }
          ByteBuffer value = ByteBuffer.allocate(Math.toIntExact(info.getSize()));
          try {
            bucket.get(name, new ByteBufferBackedOutputStream(value));
          } catch (IllegalArgumentException | BufferOverflowException changedOrCutShort) {
            throw new IOException(changedOrCutShort);
          }
          return Optional.of(value.flip());
        },
        patience);
  }

  public void delete(String name) {
    broker.attempt(
        () -> {
          ObjectInfo info = bucket.getInfo(name);
          if (info != null) {
            // The client's own way is to write a marker, for which a full store has no room.
            purge(
                NatsObjectStoreUtil.toMetaPrefix(store.bucket())
                    + NatsObjectStoreUtil.encodeForSubject(name));
            purge(NatsObjectStoreUtil.toChunkPrefix(store.bucket()) + info.getNuid());
          }
          return name;
        },
        patience);
  }

  private void purge(String subject) throws IOException, JetStreamApiException {
    broker.streams().purgeStream(store.stream(), PurgeOptions.subject(subject));
  }

  /** Removes what is older than a time and not wanted, and the chunks of uploads that broke off. */
  public void sweep(Instant before, Predicate<String> wanted) {
    broker.attempt(
        () -> {
          JetStreamManagement streams = broker.streams();
          String chunks = NatsObjectStoreUtil.toChunkPrefix(store.bucket());
          Set<String> subjects = new HashSet<>();
          streams
              .getStreamInfo(store.stream(), StreamInfoOptions.allSubjects())
              .getStreamState()
              .getSubjects()
              .forEach(subject -> subjects.add(subject.getName()));
          for (String subject : List.copyOf(subjects)) {
            if (!subject.startsWith(chunks)) {
              ObjectInfo info = new ObjectInfo(streams.getLastMessage(store.stream(), subject));
              if (info.getModified().toInstant().isAfter(before)
                  || wanted.test(info.getObjectName())) {
                subjects.remove(subject);
                subjects.remove(chunks + info.getNuid());
              }
            }
          }
          for (String subject : subjects) {
            if (streams
                .getLastMessage(store.stream(), subject)
                .getTime()
                .toInstant()
                .isBefore(before)) {
              purge(subject);
            }
          }
          return subjects;
        },
        patience);
  }
}
