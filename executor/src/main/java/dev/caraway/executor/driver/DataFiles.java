package dev.caraway.executor.driver;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/** Reads the tables of this package. */
final class DataFiles {
  private DataFiles() {}

  static JsonNode read(String name) {
    try (InputStream file = requireNonNull(DataFiles.class.getResourceAsStream(name))) {
      return new ObjectMapper().readTree(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static Map<String, String> properties(JsonNode object) {
    Map<String, String> values = new HashMap<>();
    object.properties().forEach(field -> values.put(field.getKey(), field.getValue().asText()));
    values.forEach(DeviceProperties::check);
    return values;
  }
}
