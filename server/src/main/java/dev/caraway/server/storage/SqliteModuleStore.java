package dev.caraway.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.caraway.executor.ModuleCode;
import dev.caraway.server.module.ModuleStore;
import dev.caraway.server.support.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Modules in the database. */
public final class SqliteModuleStore implements ModuleStore {
  private final Database database;
  private final long quotaBytes;

  public SqliteModuleStore(Database database, long quotaBytes) {
    this.database = database;
    this.quotaBytes = quotaBytes;
  }

  @Override
  public void put(String tenant, ModuleCode code, ObjectNode description) {
    byte[] json = Json.bytes(description);
    byte[] ptx = code.ptx().getBytes(UTF_8);
    long bytes = (long) json.length + ptx.length;
    database.write(
        sql -> {
          Database.requireQuota(sql, tenant, bytes, quotaBytes);
          return sql.update(
              """
              INSERT OR IGNORE INTO modules (tenant, id, name, created, bytes, description, ptx)
              VALUES (?, ?, ?, ?, ?, ?, ?)
              """,
              tenant,
              code.id(),
              code.fileName(),
              System.currentTimeMillis(),
              bytes,
              json,
              ptx);
        });
  }

  @Override
  public Optional<ModuleCode> code(String tenant, String id) {
    return database.read(
        sql ->
            sql.first(
                "SELECT name, ptx FROM modules WHERE tenant = ? AND id = ?",
                row -> new ModuleCode(id, row.getString(1), new String(row.getBytes(2), UTF_8)),
                tenant,
                id));
  }

  @Override
  public Optional<ObjectNode> description(String tenant, String id) {
    return database.read(
        sql ->
            sql.first(
                "SELECT description FROM modules WHERE tenant = ? AND id = ?",
                row -> Json.readObject(row.getBytes(1)),
                tenant,
                id));
  }

  @Override
  public List<Entry> list(String tenant, String after, int limit) {
    return database.read(
        sql ->
            sql.all(
                "SELECT id, name, bytes, created FROM modules WHERE tenant = ? AND id > ? ORDER BY id LIMIT ?",
                row ->
                    new Entry(
                        row.getString(1),
                        row.getString(2),
                        row.getLong(3),
                        Instant.ofEpochMilli(row.getLong(4))),
                tenant,
                after,
                limit));
  }

  @Override
  public boolean delete(String tenant, String id) {
    return database.write(
        sql -> sql.update("DELETE FROM modules WHERE tenant = ? AND id = ?", tenant, id) > 0);
  }
}
