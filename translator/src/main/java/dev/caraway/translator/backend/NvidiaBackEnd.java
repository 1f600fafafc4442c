package dev.caraway.translator.backend;

import dev.caraway.translator.Target;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Fragment;
import dev.caraway.translator.ir.MatrixProduct;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.lower.PassThrough;
import dev.caraway.translator.ptx.PtxFunction;
import java.util.List;
import java.util.Optional;

/** Uses inline PTX for what the device's architecture has, and the portable form for the rest. */
final class NvidiaBackEnd implements BackEnd {
  /** The first architecture whose lanes can wait for each other at different places. */
  private static final int INDEPENDENT_LANES = 70;

  /** The first architecture that has every product, with {@link Fragment}'s layouts. */
  private static final int MATRIX_PRODUCTS = 80;

  private static final int PRIVATE_BYTES = 16 * 1024;
  private static final int REGISTERS_PER_MULTIPROCESSOR = 64 * 1024;

  private final int architecture;
  private final BackEnd portable;

  NvidiaBackEnd(Target target) {
    architecture = target.ptxArchitecture();
    portable = new PortableBackEnd(target);
  }

  @Override
  public List<Value> warpOperation(Builder builder, Value operation) {
    return architecture >= WarpInPtx.firstArchitecture(operation)
        ? WarpInPtx.operation(builder, operation)
        : portable.warpOperation(builder, operation);
  }

  @Override
  public List<List<Value>> matrixProducts(Builder builder, List<Value> products) {
    MatrixProduct detail = products.get(0).detail(MatrixProduct.class);
    // Drivers drop the rarer forms with time.
    boolean rare =
        !detail.has(MatrixProduct.Option.ALIGNED)
            || detail.has(MatrixProduct.Option.QUAD_PAIRS)
            || detail.a().element().bits() < 8;
    // The 8-bit floats came later, and each GPU sums their products with a precision of its own.
    return architecture >= MATRIX_PRODUCTS && !rare && !detail.a().element().isFloat8()
        ? products.stream().map(product -> WarpInPtx.product(builder, product)).toList()
        : portable.matrixProducts(builder, products);
  }

  @Override
  public Value machineRegister(Builder builder, Value read) {
    String name = read.detail(Detail.MachineRegister.class).name();
    String text = "mov.u" + read.type().bits() + " %0, %%" + name + ";";
    return builder.assembly(Op.VOLATILE_ASSEMBLY, text, List.of(read.type()), List.of()).get(0);
  }

  @Override
  public FenceForm fence(boolean deviceWide) {
    return FenceForm.INLINE_PTX;
  }

  @Override
  public PassThrough passThrough() {
    return (instruction, first) -> architecture >= first ? VerbatimPtx.of(instruction) : null;
  }

  @Override
  public Optional<HardwareSync> hardwareSync() {
    return Optional.of(new PtxSync(architecture >= INDEPENDENT_LANES));
  }

  @Override
  public boolean hasPtxAtomics() {
    return architecture >= INDEPENDENT_LANES;
  }

  @Override
  public int privateBytes(int workItems) {
    return PRIVATE_BYTES;
  }

  /** Launch bounds promise that a block of that size gets its registers. */
  @Override
  public String buildOptions(PtxFunction kernel) {
    int resident =
        ((kernel.maxThreads() + 31) & -32) * Math.max(1, kernel.minBlocksPerMultiprocessor());
    boolean bounded = kernel.maxThreads() < 1024 || kernel.minBlocksPerMultiprocessor() > 0;
    int registers = REGISTERS_PER_MULTIPROCESSOR / resident & -8;
    return bounded && registers >= 32 && registers < 255 ? " -cl-nv-maxrregcount=" + registers : "";
  }
}
