package dev.caraway.executor;

/**
 * A module's PTX. Equal ids must mean equal PTX, because translations are remembered by id.
 *
 * @param fileName what errors call the PTX where it has no line information of its own
 */
public record ModuleCode(String id, String fileName, String ptx) {
  @Override
  public String toString() {
    return "module " + id;
  }
}
