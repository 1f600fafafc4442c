package dev.caraway.client;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The optional fields of a JSON object. It is immutable, and leaves defaults to the server. */
record Fields(Map<String, Object> values) {
  static final Fields NONE = new Fields(Map.of());

  Fields with(String name, Object value) {
    Map<String, Object> changed = new LinkedHashMap<>(values);
    changed.put(name, value);
    return new Fields(changed);
  }

  void writeTo(JsonGenerator json) throws IOException {
    for (Map.Entry<String, Object> field : values.entrySet()) {
      json.writeObjectField(field.getKey(), field.getValue());
    }
  }
}
