package dev.caraway.cli;

import dev.caraway.executor.PoolSettings;
import dev.caraway.executor.Specializing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that uses this host's devices. */
final class DeviceOptions {
  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description =
          "Hold every device to a board's limits: mali-t860, mali-g52, mali-g610 or powervr-rogue.")
  private @Nullable String profile;

  @Option(
      names = "--driver",
      paramLabel = "FILE",
      split = ",",
      description = "An OpenCL library or .icd file to use, in place of searching. Repeatable.")
  private List<Path> drivers = new ArrayList<>();

  @Option(
      names = "--override",
      paramLabel = "[DEVICE:]PROPERTY=VALUE",
      split = ",",
      description = "Correct what a driver reports. Repeatable.")
  private List<String> overrides = new ArrayList<>();

  @Option(
      names = "--worker-env",
      paramLabel = "NAME=VALUE",
      split = ",(?=\\w+=)",
      splitSynopsisLabel = ",",
      description = "An environment variable for drivers. Repeatable.")
  private Map<String, String> workerEnvironment = new HashMap<>();

  @Option(
      names = "--worker-java",
      paramLabel = "FILE",
      description = "What starts workers in place of this java, such as a sandbox's wrapper.")
  private @Nullable Path workerJava;

  @Option(
      names = "--trust-kernels",
      description = "Drop the memory checks that CPU devices otherwise always have.")
  private boolean trustKernels;

  @Option(
      names = "--no-specialize",
      description =
          "Do not build kernels for the arguments of launches that repeat, nor drafts of long kernels.")
  private boolean noSpecialize;

  @Option(
      names = "--specialize-at-once",
      description = "Build for a launch's arguments before it runs, to test a driver on such code.")
  private boolean specializeAtOnce;

  @Option(
      names = "--build-timeout",
      paramLabel = "TIME",
      description = "How long a kernel's translation may take, and a driver over one build (5m).")
  private @Nullable Duration buildTimeout;

  @Option(
      names = "--build-memory",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      description = "The memory that a driver may take for one build (half of the host's).")
  private @Nullable Long buildMemory;

  @Option(
      names = "--dump-dir",
      paramLabel = "DIR",
      description = "Write the OpenCL C of each kernel used here.")
  private @Nullable Path dumpDirectory;

  @Option(
      names = "--substitute-dir",
      paramLabel = "DIR",
      description = "Build edited copies of dumped files from here in their place.")
  private @Nullable Path substituteDirectory;

  PoolSettings.Builder settings(Path dataDirectory) {
    PoolSettings.Builder settings = PoolSettings.builder(dataDirectory);
    Optional.ofNullable(workerJava).ifPresent(settings::workerJava);
    Optional.ofNullable(buildTimeout).ifPresent(settings::buildTimeout);
    Optional.ofNullable(buildMemory).ifPresent(settings::buildMemoryBytes);
    return settings
        .profile(profile)
        .drivers(drivers)
        .overrides(overrides)
        .workerEnvironment(workerEnvironment)
        .trustKernels(trustKernels)
        .specialize(specializing())
        .dumpDirectory(dumpDirectory)
        .substituteDirectory(substituteDirectory);
  }

  private Specializing specializing() {
    if (noSpecialize) {
      return Specializing.NEVER;
    }
    return specializeAtOnce ? Specializing.AT_ONCE : Specializing.WHEN_HOT;
  }
}
