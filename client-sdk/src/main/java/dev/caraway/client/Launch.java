package dev.caraway.client;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;

/** A kernel with its grid, block and arguments. It can be run any number of times. */
public final class Launch extends Step {
  private final Kernel kernel;
  private final Grid grid;
  private final Block block;
  private final int sharedBytes;
  private final List<Arg> args;

  Launch(Kernel kernel, Grid grid, Block block, int sharedBytes, List<Arg> args) {
    this.kernel = kernel;
    this.grid = grid;
    this.block = block;
    this.sharedBytes = sharedBytes;
    this.args = args;
  }

  /** A copy with this much dynamic ({@code extern __shared__}) memory for each block. */
  public Launch sharedBytes(int bytes) {
    return new Launch(kernel, grid, block, bytes, args);
  }

  @Override
  void writeFields(JobWriter out) throws IOException {
    JsonGenerator json = out.json();
    json.writeStringField("op", "launch");
    out.writeModule(kernel.module().id());
    json.writeStringField("kernel", kernel.name());
    writeExtent(json, "grid", grid.x(), grid.y(), grid.z());
    writeExtent(json, "block", block.x(), block.y(), block.z());
    if (sharedBytes != 0) {
      json.writeNumberField("sharedBytes", sharedBytes);
    }
    out.writeValues("args", args);
  }

  private static void writeExtent(JsonGenerator json, String name, int x, int y, int z)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(new int[] {x, y, z}, 0, z != 1 ? 3 : y != 1 ? 2 : 1);
  }
}
