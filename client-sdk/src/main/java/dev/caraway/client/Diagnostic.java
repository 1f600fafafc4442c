package dev.caraway.client;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A compiler's message.
 *
 * @param file the name that the file was uploaded under
 * @param line counted from 1, or 0 if unknown
 * @param column counted from 1, or 0 if unknown
 * @param message what is wrong
 */
public record Diagnostic(String file, int line, int column, String message) {
  static Diagnostic read(JsonNode json) {
    return new Diagnostic(
        json.path("file").asText(),
        json.path("line").asInt(),
        json.path("column").asInt(),
        json.path("message").asText());
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column + ": " + message;
  }
}
