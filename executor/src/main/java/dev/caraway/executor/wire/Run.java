package dev.caraway.executor.wire;

import dev.caraway.stream.FrameReader;
import dev.caraway.stream.FrameWriter;
import dev.caraway.stream.Message;
import dev.caraway.translator.Dim3;
import java.nio.ByteBuffer;

/**
 * A launch of a program that the worker has loaded.
 *
 * @param scratchBytes the most that its blocks may have at once
 * @param termDepth the depth of its term queues, which take {@code termBytes}; 0 if it has none
 * @param imageBytes the most that copies of textures may take
 * @param canFault whether it reports faults, and does nothing after one
 * @param waitsInPlace whether a block may wait for another without stepping aside
 */
public record Run(
    int kernel,
    Dim3 grid,
    Dim3 block,
    Dim3 workGroup,
    int sharedBytes,
    int localBytes,
    long scratchBytesPerBlock,
    long scratchBytes,
    long gridStateBytesPerBlock,
    int termDepth,
    long termBytes,
    long imageBytes,
    boolean cooperative,
    boolean canFault,
    boolean waitsInPlace,
    long moduleData,
    ByteBuffer parameters)
    implements Message {

  public static Run read(FrameReader in) {
    return new Run(
        in.getInt(),
        extent(in),
        extent(in),
        extent(in),
        in.getInt(),
        in.getInt(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getInt(),
        in.getLong(),
        in.getLong(),
        in.getBoolean(),
        in.getBoolean(),
        in.getBoolean(),
        in.getLong(),
        in.getBytes());
  }

  @Override
  public int tag() {
    return Request.RUN.tag();
  }

  @Override
  public void write(FrameWriter out) {
    out.putInt(kernel);
    put(grid, out);
    put(block, out);
    put(workGroup, out);
    out.putInt(sharedBytes).putInt(localBytes).putLong(scratchBytesPerBlock).putLong(scratchBytes);
    out.putLong(gridStateBytesPerBlock)
        .putInt(termDepth)
        .putLong(termBytes)
        .putLong(imageBytes)
        .putBoolean(cooperative);
    out.putBoolean(canFault).putBoolean(waitsInPlace).putLong(moduleData).putBytes(parameters);
  }

  private static Dim3 extent(FrameReader in) {
    return new Dim3(in.getInt(), in.getInt(), in.getInt());
  }

  private static void put(Dim3 extent, FrameWriter out) {
    out.putInt(extent.x()).putInt(extent.y()).putInt(extent.z());
  }
}
