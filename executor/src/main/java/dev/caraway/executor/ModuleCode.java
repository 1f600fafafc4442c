package dev.caraway.executor;

/**
 * A module's PTX. Translations are remembered by all three fields, so reusing an instance saves
 * comparing them.
 *
 * @param fileName what errors call the PTX where it has no line information of its own
 */
public record ModuleCode(String id, String fileName, String ptx) {
  @Override
  public String toString() {
    return "module " + id;
  }
}
