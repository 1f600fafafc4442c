package dev.caraway.executor.driver;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.caraway.translator.Target;
import java.util.List;
import java.util.Map;

/** The boards that a device can be held to. An unknown name is an illegal argument. */
public final class Profiles {
  private static final JsonNode PROFILES = DataFiles.read("profiles.json");

  private Profiles() {}

  public static List<String> names() {
    return PROFILES.properties().stream().map(Map.Entry::getKey).toList();
  }

  /** The board itself, for translating with no device at hand. */
  public static Target target(String name) {
    Map<String, String> board = properties(name);
    String group = requireNonNull(board.get("maxWorkGroupSize"));
    return new DeviceProperties(board)
        .with(Map.of("maxWorkItemsX", group, "maxWorkItemsY", group, "maxWorkItemsZ", group))
        .target();
  }

  static Map<String, String> properties(String name) {
    if (!PROFILES.has(name)) {
      throw new IllegalArgumentException(
          "There is no profile '" + name + "'. Use one of " + String.join(", ", names()) + ".");
    }
    return DataFiles.properties(PROFILES.get(name));
  }
}
