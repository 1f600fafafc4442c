package dev.caraway.client;

import java.util.List;

/** A {@code __global__} function of an uploaded module. */
public final class Kernel {
  private final CompiledModule module;
  private final String name;

  Kernel(CompiledModule module, String name) {
    this.module = module;
    this.name = name;
  }

  /** The module that holds it. */
  public CompiledModule module() {
    return module;
  }

  /** The name that it was asked for by. */
  public String name() {
    return name;
  }

  /** Describes a launch, for a {@link Job} or a {@link Session}. Nothing runs yet. */
  public Launch launch(Grid grid, Block block, Arg... args) {
    return new Launch(this, grid, block, 0, List.of(args));
  }

  /** Runs one launch in fresh memory, and fills its {@code out} and {@code inOut} arrays. */
  public JobResult run(Grid grid, Block block, Arg... args) {
    return module.client().run(Job.of(launch(grid, block, args)));
  }

  /** The OpenCL C that the kernel becomes on the server's preferred device. */
  public String openCl() {
    return module.openCl(name, null);
  }

  /** The OpenCL C that the kernel becomes on a device. */
  public String openCl(String deviceId) {
    return module.openCl(name, deviceId);
  }

  @Override
  public String toString() {
    return name;
  }
}
