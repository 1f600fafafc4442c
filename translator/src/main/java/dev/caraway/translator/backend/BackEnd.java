package dev.caraway.translator.backend;

import dev.caraway.translator.Target;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.lower.PassThrough;
import dev.caraway.translator.ptx.PtxFunction;
import java.util.List;
import java.util.Optional;

/** All that differs between families of drivers, other than their limits and quirks. */
public interface BackEnd {
  /** The ways to write a fence. */
  enum FenceForm {
    INLINE_PTX,
    /** OpenCL 1.2's fence, which holds for one work-group. */
    WORK_GROUP,
    /** The fence of OpenCL C 2.0 and later, with the device as its scope. */
    DEVICE_SCOPE,
    /** What blocks share goes through atomics, so the fence only has to wait for those. */
    ATOMICS
  }

  static BackEnd of(Target target) {
    return target.ptxArchitecture() > 0 ? new NvidiaBackEnd(target) : new PortableBackEnd(target);
  }

  /** Builds the results of an {@link Op#WARP}. */
  List<Value> warpOperation(Builder builder, Value operation);

  /** Builds the results of each {@link Op#MATRIX_PRODUCT} of a {@link ProductGroups group}. */
  List<List<Value>> matrixProducts(Builder builder, List<Value> products);

  /** Builds the result of an {@link Op#MACHINE_REGISTER}. */
  Value machineRegister(Builder builder, Value read);

  /** The form of an {@link Op#FENCE}, which stays in the graph until it is printed. */
  FenceForm fence(boolean deviceWide);

  /** Which arithmetic instructions the driver runs as they stand. */
  PassThrough passThrough();

  /** Present where the device's threads wait for each other as CUDA's do. */
  Optional<HardwareSync> hardwareSync();

  /** Whether the device has the atomics that OpenCL lacks, such as those on floats. */
  boolean hasPtxAtomics();

  /** How much private memory a work-item may declare, in a group of at most so many. */
  int privateBytes(int workItems);

  /** The driver's own build options for a kernel, each after a space. */
  String buildOptions(PtxFunction kernel);
}
