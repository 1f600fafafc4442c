package dev.caraway.translator;

import dev.caraway.translator.symbol.SourceName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds kernels or variables by the names that users know them by. */
final class NameIndex<T> {
  private final Map<String, List<T>> bySymbol = new HashMap<>();
  private final Map<String, List<T>> byName = new HashMap<>();
  private final Map<String, List<T>> byShortName = new HashMap<>();

  void add(String symbol, SourceName name, T item) {
    put(bySymbol, symbol, item);
    String key = SourceName.canonical(name.name());
    put(byName, key, item);
    if (name.parameters() != null) {
      put(byName, SourceName.canonical(name.declaration()), item);
    }
    if (!name.shortName().equals(name.name())) {
      put(byShortName, SourceName.canonical(name.shortName()), item);
    }
  }

  List<T> find(String name) {
    List<T> found = bySymbol.get(name);
    if (found == null) {
      String key = SourceName.canonical(name);
      found = byName.getOrDefault(key, byShortName.getOrDefault(key, List.of()));
    }
    return List.copyOf(found);
  }

  private void put(Map<String, List<T>> map, String key, T item) {
    map.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(item);
  }
}
