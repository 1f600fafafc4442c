package dev.caraway.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;

/** A job as the server describes it: JSON alone, or JSON and raw parts. */
record JobReply(ObjectNode json, Map<String, ByteBuffer> parts) {
  static final String ACCEPT = "multipart/form-data, application/json;q=0.5";

  static JobReply read(Reply reply) {
    if (!reply.contentType().startsWith("multipart/")) {
      return new JobReply(reply.json(), Map.of());
    }
    Map<String, ByteBuffer> parts = MultipartReader.read(reply.contentType(), reply.body());
    byte[] text = Data.of(ElementType.U8, part(parts, "job")).toBytes();
    return new JobReply(Json.readReply(text), parts);
  }

  Map<String, Data> outputs() {
    Map<String, Data> outputs = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> output : json.path("outputs").properties()) {
      JsonNode buffer = output.getValue();
      outputs.put(output.getKey(), Data.of(Json.elementType(buffer.path("type")), content(buffer)));
    }
    return outputs;
  }

  private ByteBuffer content(JsonNode buffer) {
    if (buffer.has("base64")) {
      return ByteBuffer.wrap(Base64.getDecoder().decode(buffer.path("base64").asText()));
    }
    return part(parts, buffer.path("part").asText());
  }

  private static ByteBuffer part(Map<String, ByteBuffer> parts, String name) {
    ByteBuffer part = parts.get(name);
    if (part == null) {
      throw CarawayException.badReply("it has no part '" + name + "'", null);
    }
    return part;
  }
}
