package dev.caraway.toolkit;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.cuda.Clang;
import dev.caraway.translator.cuda.ClangSearch;
import dev.caraway.translator.cuda.Headers;
import dev.caraway.translator.cuda.ResourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Fills a toolkit's folder. Each file is replaced in one step, since programs may be using it. */
final class ToolkitWriter {
  static final String CLANG_VARIABLE = "CARAWAY_CLANG";

  /** A compile ends in seconds, so the JVM is set up to start quickly. */
  private static final String SCRIPT =
      """
      #!/bin/sh
      # Written by `caraway toolkit`.
      # Java reads file names and arguments in the locale's encoding.
      export CARAWAY_OUTER_LC_ALL="${LC_ALL-}" LC_ALL=C.UTF-8
      exec %s -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData %s "$@"
      """;

  private final Layout layout;
  private final Installation installation;

  /** Makes a file at the path that it is given. */
  private interface Maker {
    void make(Path file) throws IOException;
  }

  ToolkitWriter(Layout layout, Installation installation) {
    this.layout = layout;
    this.installation = installation;
  }

  Manifest write() throws IOException {
    Clang clang = findClang();
    Optional<Path> cccl = Cccl.find(layout, installation);
    String headerDigest = writeHeaders(clang);
    if (cccl.isPresent()) {
      link(layout.cccl(), cccl.get());
    }
    NativeObjects objects = NativeObjects.of(clang, layout, headerDigest, installation.cache());
    writeSharedLibraries(clang, objects);
    writeArchives(objects);
    objects.kernels().extractTo(layout.support().resolve("kernels"), layout.support());
    link(layout.support().resolve("ptx"), objects.ptxCache());
    for (Path bitcode : layout.hostSupport()) {
      replace(bitcode, file -> Files.copy(objects.bitcode(bitcode), file));
    }
    replace(layout.emptyObject(), file -> clang(clang, file, List.of("-c", "-xc", "/dev/null")));
    writeCommand(layout.commands().resolve("nvcc"), "nvcc");
    writeCommand(layout.support().resolve("nvrtc"), "nvrtc");
    writeText(layout.root().resolve("version.txt"), "CUDA Version 13.0.0\n");
    Manifest manifest = Manifest.of(layout, installation, headerDigest, clang);
    writeText(Manifest.fileIn(layout), manifest.text());
    return manifest;
  }

  /** A toolkit that is brought up to date keeps its clang, if that is still there. */
  private Clang findClang() throws IOException {
    Optional<Path> earlier =
        Manifest.read(layout).map(manifest -> manifest.clang().executable()).filter(Files::exists);
    Path chosen =
        installation.variable(CLANG_VARIABLE).map(Path::of).or(() -> earlier).orElse(null);
    ClangSearch search = ClangSearch.run(chosen, installation.cache());
    return search
        .found()
        .orElseThrow(
            () ->
                new IOException(
                    "Building a program needs clang: apt install clang-19. Tried "
                        + String.join("; ", search.rejected())));
  }

  private String writeHeaders(Clang clang) throws IOException {
    ResourceFiles headers = Headers.load();
    ResourceFiles overrides = ResourceFiles.in(requireNonNull(getClass().getResource("overrides")));
    headers.extractTo(layout.headers(), layout.support());
    overrides.extractTo(layout.overrides(), layout.support());
    String libgcc =
        Processes.outputOf(List.of(clang.executable().toString(), "-print-libgcc-file-name"));
    link(
        layout.overrides().resolve("caraway_gcc"),
        Path.of(libgcc.strip()).resolveSibling("include"));
    return headers.digest(overrides.digest(clang.toString()));
  }

  /**
   * What a linker finds by {@code -l} is a copy whose soname is the library's whole path. So a
   * program finds the library when it runs, even if g++ or CMake linked it and gave it no run path.
   */
  private void writeSharedLibraries(Clang clang, NativeObjects objects) throws IOException {
    Set<String> linkNames = new HashSet<>();
    for (NativeLibrary library : NativeLibrary.values()) {
      Path real = layout.libraries().resolve(library.soname());
      Path fromLoadable = layout.loadable().relativize(real);
      writeShared(clang, library, objects, real, library.soname());
      link(layout.loadable().resolve(library.soname()), fromLoadable);
      if (linkNames.add(library.linkName())) {
        writeShared(
            clang, library, objects, real.resolveSibling(library.linkName()), real.toString());
        link(layout.loadable().resolve(library.linkName()), fromLoadable);
      }
    }
    link(layout.root().resolve("lib"), Path.of("lib64"));
    link(layout.libraries().resolve("stubs"), Path.of("."));
  }

  private void writeShared(
      Clang clang, NativeLibrary library, NativeObjects objects, Path target, String soname)
      throws IOException {
    List<String> flags = new ArrayList<>(objects.of(library));
    flags.addAll(Shell.split("-shared -pthread -ldl -Wl,-z,nodelete -Wl,-Bsymbolic-functions"));
    flags.addAll(List.of("-Xlinker", "-soname=" + soname));
    if (library.needsRuntime()) {
      Path runtime = layout.libraries().resolve(NativeLibrary.RUNTIME.soname());
      flags.addAll(
          List.of(
              runtime.toString(), "-lm", "-Wl,-rpath,$ORIGIN,--disable-new-dtags", "-Wl,-z,defs"));
    }
    if (library.hasSymbolVersion()) {
      Path script = layout.support().resolve("versions");
      writeText(script, library.soname() + " { global: cu*; __cuda*; nvrtc*; };\n");
      flags.addAll(List.of("-Xlinker", "--version-script=" + script));
    }
    replace(target, file -> clang(clang, file, flags));
  }

  /** Build files name the empty ones whether a program needs them or not. A call would not link. */
  private void writeArchives(NativeObjects objects) throws IOException {
    replace(
        layout.libraries().resolve("libcudart_static.a"),
        file -> {
          List<String> command = new ArrayList<>(List.of("ar", "rcsD", file.toString()));
          command.addAll(objects.of(NativeLibrary.RUNTIME));
          Processes.outputOf(command);
        });
    for (String name : List.of("cudadevrt", "culibos", "cusolver", "cusparse", "nvidia-ml")) {
      writeText(layout.libraries().resolve("lib" + name + ".a"), "!<arch>\n");
    }
  }

  private void writeCommand(Path target, String subcommand) throws IOException {
    List<String> arguments =
        List.of(
            "-D" + Toolkit.ROOT_PROPERTY + "=" + layout.root(),
            "-cp",
            installation.classPath(),
            installation.mainClass(),
            subcommand);
    String text =
        SCRIPT.formatted(Shell.quote(installation.java().toString()), Shell.join(arguments));
    replace(
        target,
        file ->
            Files.setPosixFilePermissions(
                Files.writeString(file, text), PosixFilePermissions.fromString("rwxr-xr-x")));
  }

  private static void clang(Clang clang, Path output, List<String> flags) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(clang.executable().toString(), "-o", output.toString()));
    command.addAll(flags);
    Processes.outputOf(command);
  }

  private void writeText(Path target, String text) throws IOException {
    replace(target, file -> Files.writeString(file, text));
  }

  private void link(Path link, Path target) throws IOException {
    replace(link, file -> Files.createSymbolicLink(file, target));
  }

  private void replace(Path target, Maker maker) throws IOException {
    Path unfinished = layout.support().resolve("unfinished");
    Files.deleteIfExists(unfinished);
    maker.make(unfinished);
    Files.createDirectories(requireNonNull(target.getParent()));
    Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
