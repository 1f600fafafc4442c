package dev.caraway.server.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caraway.executor.ModuleCode;
import dev.caraway.server.module.ModuleStore;
import dev.caraway.server.support.Json;
import dev.caraway.server.support.Problem;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  @TempDir Path folder;

  private static ModuleCode module(String id, int bytes) {
    return new ModuleCode(id, "a.ptx", "x".repeat(bytes));
  }

  private static void run(Database database, String script) {
    database.write(
        sql -> {
          sql.script(script);
          return true;
        });
  }

  @Test
  void aFullDiskIsAClearErrorAndLosesNothing() throws IOException {
    try (Database database = new Database(folder.resolve("with ?#% in its name.db"))) {
      ModuleStore store = new SqliteModuleStore(database, Long.MAX_VALUE);
      store.put("t", module("kept", 100), Json.object());
      // SQLite answers this limit exactly as it answers a full disk.
      run(database, "PRAGMA max_page_count = 64");
      assertThatThrownBy(() -> store.put("t", module("large", 1 << 20), Json.object()))
          .isInstanceOfSatisfying(
              Problem.class, problem -> assertThat(problem.code()).isEqualTo("storage_full"));
      assertThat(store.list("t", "", 9)).extracting(ModuleStore.Entry::id).containsExactly("kept");
      run(database, "PRAGMA max_page_count = 100000");
      store.put("t", module("large", 1 << 20), Json.object());
    }
  }

  @Test
  void quotasAreByTenantAndDeletingFreesThem() throws IOException {
    try (Database database = new Database(folder.resolve("db"))) {
      ModuleStore store = new SqliteModuleStore(database, 1000);
      store.put("red", module("a", 600), Json.object());
      store.put("blue", module("a", 600), Json.object());
      assertThatThrownBy(() -> store.put("red", module("b", 600), Json.object()))
          .hasMessageContaining("quota");
      assertThat(store.delete("red", "a")).isTrue();
      store.put("red", module("b", 600), Json.object());
      assertThat(store.code("blue", "a")).contains(module("a", 600));
    }
  }

  @Test
  void anOlderSchemaIsMigratedAndANewerOneRefused() throws IOException {
    Path file = folder.resolve("db");
    try (Database database = new Database(file)) {
      new SqliteModuleStore(database, 1000).put("t", module("a", 1), Json.object());
      run(database, "DROP TABLE pieces; DROP TABLE jobs; PRAGMA user_version = 1");
    }
    try (Database database = new Database(file)) {
      assertThat(new SqliteJobStore(database, 1000).unfinished()).isEmpty();
      assertThat(new SqliteModuleStore(database, 1000).code("t", "a")).isPresent();
      run(database, "PRAGMA user_version = 999");
    }
    assertThatThrownBy(() -> new Database(file)).hasMessageContaining("newer Caraway");
  }
}
