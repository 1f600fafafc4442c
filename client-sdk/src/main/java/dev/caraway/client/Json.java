package dev.caraway.client;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The one JSON mapper, and what the client reads with it. */
final class Json {
  static final ObjectMapper MAPPER =
      JsonMapper.builder().enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER).build();

  private Json() {}

  static byte[] write(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  static ObjectNode readReply(byte[] bytes) {
    try {
      if (MAPPER.readTree(bytes) instanceof ObjectNode json) {
        return json;
      }
      throw CarawayException.badReply("it is not a JSON object", null);
    } catch (IOException e) {
      throw CarawayException.badReply("it is not JSON", e);
    }
  }

  static <T> List<T> list(JsonNode array, Function<JsonNode, T> reader) {
    List<T> items = new ArrayList<>(array.size());
    array.forEach(item -> items.add(reader.apply(item)));
    return Collections.unmodifiableList(items);
  }

  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static <E extends Enum<E>> Optional<E> constant(Class<E> type, JsonNode label) {
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(label.textValue())) {
        return Optional.of(constant);
      }
    }
    return Optional.empty();
  }

  static ElementType elementType(JsonNode label) {
    return constant(ElementType.class, label)
        .orElseThrow(() -> CarawayException.badReply("it has the unknown type " + label, null));
  }
}
