package dev.caraway.executor.driver;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Lists the drivers that are worth trying.
 *
 * @param root the file system's root, under which the usual folders are looked for
 */
public record DriverSearch(OperatingSystem system, Map<String, String> environment, Path root) {
  private static final List<String> LIBRARY_FOLDERS =
      List.of(
          "usr/lib/aarch64-linux-gnu",
          "usr/lib/aarch64-linux-gnu/mali",
          "usr/lib/x86_64-linux-gnu",
          "usr/lib64",
          "usr/lib",
          "usr/local/lib");

  /** Libraries that often come with no .icd file. Each list is other names of one driver. */
  private static final List<List<String>> VENDOR_LIBRARIES =
      List.of(
          List.of("libMaliOpenCL.so.1", "libmali.so.1", "libmali.so", "libMali.so"),
          List.of("libPVROCL.so.1", "libPVROCL.so"),
          List.of("libRusticlOpenCL.so.1"),
          List.of("libnvidia-opencl.so.1"));

  /** The drivers, and what was wrong with the files that should have named others. */
  public record Result(List<Driver> drivers, List<String> problems) {}

  public static DriverSearch ofThisHost() {
    return new DriverSearch(OperatingSystem.current(), System.getenv(), Path.of("/"));
  }

  /** Searches, unless the operator has named libraries or .icd files. */
  public Result find(List<Path> named) {
    Result found = new Result(new ArrayList<>(), new ArrayList<>());
    if (system == OperatingSystem.MACOS) {
      if (!named.isEmpty()) {
        found.problems().add("macOS has only its own OpenCL, so --driver is ignored.");
      }
      found.drivers().add(new Driver("OpenCL.framework", Driver.Access.SYSTEM, "the system"));
    } else if (!named.isEmpty()) {
      named.forEach(path -> addNamed(path.toString(), "--driver", found));
    } else if (system == OperatingSystem.WINDOWS) {
      found.drivers().add(new Driver("OpenCL.dll", Driver.Access.SYSTEM, "the registry"));
    } else {
      searchLinux(found);
    }
    return found;
  }

  private void searchLinux(Result found) {
    for (String library : list("OCL_ICD_FILENAMES")) {
      add(library, "OCL_ICD_FILENAMES", found);
    }
    String vendors = environment.getOrDefault("OCL_ICD_VENDORS", "");
    if (!vendors.isEmpty()) {
      addNamed(vendors, "OCL_ICD_VENDORS", found);
      return;
    }
    addIcdFolder(vendorsFolder(), found);
    List<Path> folders = new ArrayList<>();
    list("LD_LIBRARY_PATH").forEach(folder -> folders.add(Path.of(folder)));
    LIBRARY_FOLDERS.forEach(folder -> folders.add(root.resolve(folder)));
    for (List<String> names : VENDOR_LIBRARIES) {
      if (found.drivers().stream().noneMatch(d -> names.stream().anyMatch(d.library()::endsWith))) {
        names.stream()
            .flatMap(name -> folders.stream().map(folder -> folder.resolve(name)))
            .filter(Files::isRegularFile)
            .findFirst()
            .ifPresent(library -> add(library.toString(), "the library folders", found));
      }
    }
    if (found.drivers().isEmpty()) {
      found.drivers().add(new Driver("libOpenCL.so.1", Driver.Access.SYSTEM, "the system"));
    }
  }

  private void addNamed(String name, String origin, Result found) {
    Path path = Path.of(name);
    if (Files.isDirectory(path)) {
      addIcdFolder(path, found);
    } else if (name.endsWith(".icd")) {
      addIcd(Files.exists(path) ? path : vendorsFolder().resolve(path), found);
    } else {
      add(Files.exists(path) ? path.toAbsolutePath().toString() : name, origin, found);
    }
  }

  private void addIcdFolder(Path folder, Result found) {
    File[] files = folder.toFile().listFiles((parent, name) -> name.endsWith(".icd"));
    if (files != null) {
      Arrays.stream(files).sorted().forEach(file -> addIcd(file.toPath(), found));
    }
  }

  private static void addIcd(Path file, Result found) {
    try {
      String library = Files.readString(file).strip().lines().findFirst().orElse("");
      if (library.isEmpty()) {
        found.problems().add(file + " names no library. Reinstall the driver, or delete the file.");
      } else {
        add(library, file.toString(), found);
      }
    } catch (IOException failure) {
      found.problems().add("Cannot read " + file + " (" + failure + ").");
    }
  }

  private static void add(String library, String origin, Result found) {
    if (found.drivers().stream().noneMatch(driver -> driver.library().equals(library))) {
      found.drivers().add(new Driver(library, Driver.Access.LOADER, origin));
    }
  }

  private Path vendorsFolder() {
    String folder = environment.get("OPENCL_VENDOR_PATH");
    return folder == null ? root.resolve("etc/OpenCL/vendors") : Path.of(folder);
  }

  private List<String> list(String variable) {
    return Arrays.stream(environment.getOrDefault(variable, "").split(":"))
        .filter(entry -> !entry.isEmpty())
        .toList();
  }
}
