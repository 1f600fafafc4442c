package dev.caraway.translator.cuda;

import dev.caraway.translator.Diagnostic;
import dev.caraway.translator.TranslationException;
import dev.caraway.translator.TranslationException.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the device code of CUDA C++ to PTX. Safe for concurrent use: each call runs one clang
 * process, so callers bound how many run at once. The same upload always gives the same PTX.
 *
 * <p>Trouble with the work folder is an {@link UncheckedIOException}.
 */
public final class CudaCompiler {
  private static final Pattern BAD_PRELUDE =
      Pattern.compile("error: .*(precompiled (header|file)|PCH file|AST file)");
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("LLVM ERROR: out of memory|std::bad_alloc|Allocation failed");

  private final CudaSettings settings;
  private final Sandbox sandbox;
  private final ClangSearch search;
  private final @Nullable Preludes preludes;

  /** Looks for clang, and succeeds without it. */
  public CudaCompiler(CudaSettings settings) {
    this.settings = settings;
    this.sandbox = new Sandbox(settings.timeLimit(), settings.memoryLimitBytes());
    try {
      ScratchFolder.sweep(settings.workDir());
      search = ClangSearch.run(settings.clang(), settings.workDir());
      preludes =
          search.found().isPresent()
              ? new Preludes(search.found().get(), settings.workDir())
              : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Which clang is used, and which were tried. */
  public ClangSearch search() {
    return search;
  }

  /** Does now the second or two of work that the first compile would otherwise begin with. */
  public void warmUp() {
    if (preludes != null) {
      compile(List.of(SourceFile.of("empty.cu", "")), CudaOptions.DEFAULT);
    }
  }

  /**
   * Compiles the first of {@code files}; the others are headers that it may include. Interrupting
   * the thread ends the compiler.
   *
   * @throws TranslationException if the upload is refused, or there is no clang
   */
  public CompiledCuda compile(List<SourceFile> files, CudaOptions options) {
    Upload upload = new Upload(files);
    if (preludes == null) {
      throw new TranslationException(Reason.UNSUPPORTED, search.describe(), List.of());
    }
    try (ScratchFolder scratch = ScratchFolder.in(settings.workDir())) {
      Sandbox.Result result = run(upload, options, preludes.overlay(options), scratch);
      if (!result.succeeded() && BAD_PRELUDE.matcher(result.messages()).find()) {
        preludes.rebuild(options);
        result = run(upload, options, preludes.overlay(options), scratch);
      }
      ClangMessages messages = new ClangMessages(result.messages(), upload);
      if (!result.succeeded()) {
        throw failure(result, messages.errors(), upload);
      }
      String ptx = new String(Files.readAllBytes(result.output()), StandardCharsets.UTF_8);
      return new CompiledCuda(ptx, messages.warnings());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Sandbox.Result run(
      Upload upload, CudaOptions options, Overlay overlay, ScratchFolder scratch)
      throws IOException {
    overlay.addLibraries(settings.includeDirs());
    upload.writeTo(scratch.path(), overlay);
    overlay.writeTo(scratch.path());
    List<String> command =
        ClangCommand.compile(search.found().orElseThrow(), options, overlay, upload);
    return sandbox.run(command, upload.translationUnit(options), scratch.path());
  }

  private TranslationException failure(
      Sandbox.Result result, List<Diagnostic> errors, Upload upload) {
    String compiling = "Compiling " + upload.start().file();
    if (result.timedOut()) {
      String limit = settings.timeLimit().toMillis() / 1000.0 + " s";
      return new TranslationException(
          Reason.TIME_LIMIT, compiling + " was stopped at the limit of " + limit, errors);
    }
    if (result.overflowed()) {
      String limit = (Sandbox.MAX_OUTPUT_BYTES >> 20) + " MiB";
      return new TranslationException(
          Reason.TOO_LARGE, compiling + " gives more output than the limit of " + limit, List.of());
    }
    if (OUT_OF_MEMORY.matcher(result.messages()).find()) {
      String limit = (settings.memoryLimitBytes() >> 20) + " MiB";
      return new TranslationException(
          Reason.TOO_LARGE, compiling + " needs more memory than the limit of " + limit, errors);
    }
    if (errors.isEmpty()) {
      return TranslationException.malformed(
          upload.start(), "clang crashed on this source, which may be nested too deeply");
    }
    return new TranslationException(Reason.COMPILE_ERROR, errors.get(0).toString(), errors);
  }
}
