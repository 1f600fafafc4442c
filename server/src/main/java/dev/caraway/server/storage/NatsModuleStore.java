package dev.caraway.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.caraway.cluster.nats.Broker;
import dev.caraway.cluster.nats.Follower;
import dev.caraway.cluster.nats.Keys;
import dev.caraway.cluster.nats.Store;
import dev.caraway.cluster.nats.Table;
import dev.caraway.executor.ModuleCode;
import dev.caraway.server.module.ModuleStore;
import dev.caraway.server.support.Json;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Modules in NATS. */
final class NatsModuleStore implements ModuleStore {
  private final Table<Row> table;
  private final Follower<Row> follower;
  private final Bundles bundles;
  private final Ledger ledger;
  private final NavigableMap<String, Listed> index = new ConcurrentSkipListMap<>();
  private volatile BiConsumer<String, String> onDeleted = (tenant, id) -> {};

  /** The data is the description, and then the PTX. */
  private record Row(
      String tenant, String id, String name, long bytes, long createdMillis, Bundle data) {}

  private record Listed(String tenant, Entry entry) {}

  NatsModuleStore(Broker broker, Bundles bundles, Ledger ledger) {
    this.bundles = bundles;
    this.ledger = ledger;
    table = new Table<>(broker, Store.MODULES, Row.class);
    follower = new Follower<>(table, this::changed);
    follower.start();
  }

  private void changed(String key, @Nullable Row row) {
    Listed old =
        row == null
            ? index.remove(key)
            : index.put(
                key,
                new Listed(
                    row.tenant,
                    new Entry(
                        row.id, row.name, row.bytes, Instant.ofEpochMilli(row.createdMillis))));
    if (old != null) {
      ledger.add(old.tenant, -old.entry.bytes());
      onDeleted.accept(old.tenant, old.entry.id());
    }
    if (row != null) {
      ledger.add(row.tenant, row.bytes);
    }
  }

  @Override
  public void onDeletedElsewhere(BiConsumer<String, String> listener) {
    onDeleted = listener;
  }

  @Override
  public void put(String tenant, ModuleCode code, ObjectNode description) {
    List<Bundles.Entry> entries =
        List.of(
            Bundles.Entry.of("description", description.toString()),
            Bundles.Entry.of("ptx", code.ptx()));
    long bytes = entries.stream().mapToLong(entry -> entry.content().size()).sum();
    follower.catchUp();
    ledger.requireRoom(tenant, bytes);
    String key = Keys.of(tenant, code.id());
    Bundle data = bundles.write(Store.MODULES, key, entries);
    Row row = new Row(tenant, code.id(), code.fileName(), bytes, System.currentTimeMillis(), data);
    if (!table.putIfAbsent(key, row).equals(row)) {
      bundles.delete(data);
    }
  }

  @Override
  public Optional<ModuleCode> code(String tenant, String id) {
    return table
        .get(Keys.of(tenant, id))
        .map(row -> new ModuleCode(id, row.name, bundles.read(row.data).get(1).text()));
  }

  @Override
  public Optional<ObjectNode> description(String tenant, String id) {
    return table
        .get(Keys.of(tenant, id))
        .map(row -> Json.readObject(bundles.read(row.data).get(0).text().getBytes(UTF_8)));
  }

  @Override
  public List<Entry> list(String tenant, String after, int limit) {
    follower.catchUp();
    return index.tailMap(Keys.of(tenant) + "." + after, false).values().stream()
        .takeWhile(listed -> listed.tenant.equals(tenant))
        .limit(limit)
        .map(Listed::entry)
        .toList();
  }

  @Override
  public boolean delete(String tenant, String id) {
    String key = Keys.of(tenant, id);
    Optional<Bundle> data = bundle(key);
    data.ifPresent(bundle -> bundles.deleteWith(bundle, () -> table.delete(key)));
    return data.isPresent();
  }

  Optional<Bundle> bundle(String key) {
    return table.get(key).map(Row::data);
  }

  void compact() {
    table.compact();
  }
}
