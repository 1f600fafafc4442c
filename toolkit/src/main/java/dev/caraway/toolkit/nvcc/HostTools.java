package dev.caraway.toolkit.nvcc;

import dev.caraway.toolkit.Layout;
import dev.caraway.toolkit.NativeLibrary;
import dev.caraway.toolkit.Shell;
import dev.caraway.toolkit.nvcc.Arguments.Given;
import dev.caraway.toolkit.nvcc.HostFlags.Kind;
import dev.caraway.toolkit.nvcc.Input.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The host's own compiler, which takes plain C and C++ and links, as it does under nvcc. */
final class HostTools {
  private final Build build;
  private final Arguments arguments;
  private final Layout layout;

  HostTools(Build build) {
    this.build = build;
    this.arguments = build.arguments();
    this.layout = build.toolkit().layout();
  }

  /** With {@code -c} or {@code -E} among the flags. */
  void compile(Input input, List<String> flags) throws IOException {
    boolean isC = input.language() == Language.C;
    List<String> command = new ArrayList<>(List.of(compiler(), "-x", isC ? "c" : "c++"));
    command.addAll(Shell.split("-D__NVCC__=1 -D__CUDACC_VER_MAJOR__=13 -D__CUDACC_VER_MINOR__=0"));
    command.addAll(build.flags().of(Kind.values()));
    command.removeIf(flag -> isC && flag.matches("-std=\\w++\\+\\+.*"));
    command.addAll(List.of("-isystem", layout.headers().toString()));
    build
        .toolkit()
        .cccl()
        .ifPresent(folder -> command.addAll(List.of("-isystem", folder.toString())));
    command.addAll(flags);
    command.add(input.path().toString());
    build.commands().run(command);
  }

  /** The map has the object for each input that was compiled. */
  void link(Map<String, Path> objects, Path output) throws IOException {
    List<String> command = new ArrayList<>(List.of(compiler(), "-L" + layout.libraries()));
    command.addAll(build.flags().of(Kind.GCC_ONLY, Kind.LANGUAGE, Kind.HOST_CODE));
    if (arguments.has(Flag.SHARED)) {
      command.add("-shared");
    }
    command.add("-Wl,--start-group");
    for (Given given : arguments.inOrder(Flag.INPUT, Flag.LINKER_OPTIONS)) {
      if (given.flag() == Flag.INPUT) {
        command.add(objects.getOrDefault(given.value(), Path.of(given.value())).toString());
      } else {
        Shell.split(given.value()).forEach(word -> command.addAll(List.of("-Xlinker", word)));
      }
    }
    command.addAll(build.flags().of(Kind.LINKER));
    arguments
        .all(Flag.LIBRARY_FOLDER)
        .forEach(folder -> command.add("-L" + HostFlags.unquoted(folder)));
    arguments.all(Flag.LINK_LIBRARY).forEach(name -> command.add(libraryFlag(name)));
    switch (arguments.last(Flag.RUNTIME).orElse(linksMathLibrary() ? "shared" : "static")) {
      case "static" -> command.add("-lcudart_static");
      case "shared" -> command.add(libraryFlag("cudart"));
      default -> {}
    }
    command.addAll(Shell.split("-lrt -lpthread -ldl -Wl,--end-group"));
    // The libraries of one process share their state through this symbol.
    command.add("-Wl,--export-dynamic-symbol=caraway_process_*");
    // Only the older kind of run path wins over LD_LIBRARY_PATH, which may lead to NVIDIA's
    // libraries.
    command.add("-Wl,--disable-new-dtags");
    command.addAll(List.of("-Xlinker", "-rpath=" + layout.loadable(), "-o", output.toString()));
    build.commands().run(command);
  }

  void archive(List<Path> objects, Path output) throws IOException {
    if (!build.commands().isDryRun()) {
      Files.deleteIfExists(output);
    }
    List<String> command =
        new ArrayList<>(List.of(arguments.last(Flag.ARCHIVER).orElse("ar"), "-qcs"));
    command.addAll(arguments.words(Flag.ARCHIVER_OPTIONS));
    command.add(output.toString());
    objects.forEach(object -> command.add(object.toString()));
    build.commands().run(command);
  }

  /** It loads the shared runtime, which a static copy could not follow through an upgrade. */
  private boolean linksMathLibrary() {
    List<String> names = arguments.all(Flag.LINK_LIBRARY);
    return Arrays.stream(NativeLibrary.values())
        .anyMatch(library -> library.needsRuntime() && names.contains(library.stem()));
  }

  /** Our own libraries are linked by their sonames, so that the program can be moved. */
  private static String libraryFlag(String name) {
    return Arrays.stream(NativeLibrary.values())
        .filter(library -> library.stem().equals(name))
        .findFirst()
        .map(library -> "-l:" + library.soname())
        .orElse("-l" + name);
  }

  private String compiler() throws IOException {
    Optional<String> chosen =
        arguments
            .last(Flag.HOST_COMPILER)
            .map(HostFlags::unquoted)
            .or(() -> build.toolkit().installation().variable("NVCC_CCBIN"));
    if (chosen.isPresent()) {
      Path path = Path.of(chosen.get());
      return Files.isDirectory(path) ? path.resolve("g++").toString() : forCpp(chosen.get());
    }
    return build.toolkit().installation().onPath("g++").isPresent()
        ? "g++"
        : build.toolkit().clang().executable().toRealPath().resolveSibling("clang++").toString();
  }

  /** Only the C++ driver links the C++ library. */
  private static String forCpp(String compiler) {
    return compiler
        .replaceFirst("(^|[/-])gcc(-[\\d.]++)?$", "$1g++$2")
        .replaceFirst("(^|/)clang(-[\\d.]++)?$", "$1clang++$2")
        .replaceFirst("(^|/)cc$", "$1c++");
  }
}
