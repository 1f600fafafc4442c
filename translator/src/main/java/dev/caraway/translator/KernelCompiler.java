package dev.caraway.translator;

import dev.caraway.translator.abi.KernelProgram;
import java.util.Optional;

/** Translates one kernel for one target. */
final class KernelCompiler implements Kernel {
  KernelCompiler(
      DeviceModule module, KernelSignature signature, Target target, KernelOptions options) {}

  @Override
  public KernelProgram program() {
    throw new UnsupportedOperationException("compiler");
  }

  @Override
  public KernelProgram program(Launch launch) {
    return program();
  }

  @Override
  public Optional<Specialization> specialize(Launch earlier, Launch later) {
    throw new UnsupportedOperationException("compiler");
  }
}
