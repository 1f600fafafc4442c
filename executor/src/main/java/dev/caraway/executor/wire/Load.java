package dev.caraway.executor.wire;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * Makes kernels of one program ready to launch, all or none. A worker numbers kernels from 0 in the
 * order of loading.
 *
 * @param code a binary, or source in UTF-8
 */
public record Load(boolean binary, ByteBuffer code, String options, List<KernelEntry> kernels) {
  public static Load read(FrameReader in) {
    return new Load(in.getBoolean(), in.getBytes(), in.getString(), in.getList(KernelEntry::read));
  }

  public void write(FrameWriter out) {
    out.putBoolean(binary).putBytes(code).putString(options).putList(kernels, KernelEntry::write);
  }
}
