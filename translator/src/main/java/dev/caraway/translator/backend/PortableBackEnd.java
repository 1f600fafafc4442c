package dev.caraway.translator.backend;

import dev.caraway.translator.Target;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.MatrixProduct;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.lower.PassThrough;
import dev.caraway.translator.ptx.PtxFunction;
import java.util.List;
import java.util.Optional;

/** Needs only OpenCL C 1.2: the lanes of a warp show each other words through memory. */
final class PortableBackEnd implements BackEnd {
  /** CPU drivers put private memory on a thread's stack, for every work-item of a group. */
  private static final int PRIVATE_BYTES_PER_GROUP = 1 << 20;

  /** A GPU sets this much aside for every thread that it can hold. */
  private static final int MOST_PRIVATE_BYTES_ON_A_GPU = 8 << 10;

  private final Target target;

  PortableBackEnd(Target target) {
    this.target = target;
  }

  @Override
  public List<Value> warpOperation(Builder builder, Value operation) {
    return WarpInMemory.build(builder, operation);
  }

  @Override
  public List<List<Value>> matrixProducts(Builder builder, List<Value> products) {
    MatrixRegisters registers = new MatrixRegisters(builder, target);
    MatrixProduct detail = products.get(0).detail(MatrixProduct.class);
    List<List<Value>> sums =
        detail.has(MatrixProduct.Option.QUAD_PAIRS)
            ? products.stream().map(product -> QuadPairProduct.sums(registers, product)).toList()
            : ProductInMemory.sums(registers, products);
    return sums.stream()
        .map(elements -> registers.pack(detail.resultElement(), elements, detail.results()))
        .toList();
  }

  @Override
  public Value machineRegister(Builder builder, Value read) {
    return read.operand(0);
  }

  @Override
  public FenceForm fence(boolean deviceWide) {
    if (!deviceWide) {
      return FenceForm.WORK_GROUP;
    }
    return switch (target.deviceFence()) {
      case PTX -> FenceForm.INLINE_PTX;
      case OPENCL2, OPENCL3 -> FenceForm.DEVICE_SCOPE;
      case ATOMICS -> FenceForm.ATOMICS;
    };
  }

  @Override
  public PassThrough passThrough() {
    return PassThrough.NONE;
  }

  @Override
  public Optional<HardwareSync> hardwareSync() {
    return Optional.empty();
  }

  @Override
  public boolean hasPtxAtomics() {
    return false;
  }

  @Override
  public int privateBytes(int workItems) {
    return target.serialBlocks()
        ? PRIVATE_BYTES_PER_GROUP
        : Math.min(MOST_PRIVATE_BYTES_ON_A_GPU, PRIVATE_BYTES_PER_GROUP / workItems);
  }

  @Override
  public String buildOptions(PtxFunction kernel) {
    return "";
  }
}
