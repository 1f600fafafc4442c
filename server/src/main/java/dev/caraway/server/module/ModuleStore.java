package dev.caraway.server.module;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.caraway.executor.ModuleCode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Keeps each tenant's modules. A call that returns has lasted; it survives a crash. */
public interface ModuleStore {
  /** Does nothing if the tenant has the module already. */
  void put(String tenant, ModuleCode code, ObjectNode description);

  Optional<ModuleCode> code(String tenant, String id);

  Optional<ObjectNode> description(String tenant, String id);

  /** Up to {@code limit} of the tenant's modules whose ids sort after {@code after}. */
  List<Entry> list(String tenant, String after, int limit);

  /** Says whether there was such a module. */
  boolean delete(String tenant, String id);

  /** Has a listener told the tenant and id of each module that another server deletes. */
  default void onDeletedElsewhere(BiConsumer<String, String> listener) {}

  /** A line of a listing. */
  record Entry(String id, String name, long bytes, Instant created) {}
}
