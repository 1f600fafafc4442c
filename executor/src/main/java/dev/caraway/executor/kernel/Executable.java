package dev.caraway.executor.kernel;

import dev.caraway.cache.BlobCache;
import dev.caraway.executor.job.JobResult;
import dev.caraway.translator.Launch;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.KernelProgram;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One program of a kernel, and what is known of its build. */
public final class Executable {
  /** Changes whenever {@link BuiltKernel} is stored differently. */
  private static final String ENTRY_FORMAT = "kernel 1";

  private static final int MAX_NOTES = 64;

  private final BoundKernel owner;
  private final KernelProgram program;
  private final int workGroupLimit;
  private final @Nullable String substitute;
  private final String key;
  private final boolean optimised;
  private final boolean resumable;
  private final int images;
  private final Set<Anchor.Kind> anchors = EnumSet.noneOf(Anchor.Kind.class);
  private final DraftRecord draftRecord;
  private volatile @Nullable BuiltKernel built;
  private @Nullable Executable draft;

  Executable(
      BoundKernel owner, KernelProgram program, int workGroupLimit, @Nullable String substitute) {
    this(owner, program, workGroupLimit, substitute, true, new DraftRecord());
  }

  private Executable(
      BoundKernel owner,
      KernelProgram program,
      int workGroupLimit,
      @Nullable String substitute,
      boolean optimised,
      DraftRecord draftRecord) {
    this.draftRecord = draftRecord;
    this.optimised = optimised;
    this.owner = owner;
    this.program = program;
    this.workGroupLimit = workGroupLimit;
    this.substitute = substitute;
    // The source stands for the options, the specialisation and the translator's version. It
    // need not say what the host passes as each argument, which a worker learns once for a key.
    key =
        BlobCache.key(
            ENTRY_FORMAT,
            owner.fingerprint(),
            owner.module().code().id(),
            buildOptions(),
            source(),
            program.arguments().toString());
    resumable = program.arguments().contains(Argument.of(Argument.Kind.RESUME));
    images =
        (int) program.arguments().stream().filter(one -> one.kind() == Argument.Kind.IMAGE).count();
    for (Argument argument : program.arguments()) {
      if (argument.anchor() != null) {
        anchors.add(argument.anchor().kind());
      } else if (argument.kind() == Argument.Kind.CONSTANT) {
        anchors.add(Anchor.Kind.MODULE_DATA);
      }
    }
  }

  public BoundKernel owner() {
    return owner;
  }

  public KernelProgram program() {
    return program;
  }

  public String key() {
    return key;
  }

  public String source() {
    return substitute == null ? program.source() : substitute;
  }

  String buildOptions() {
    return program.buildOptions() + (optimised ? "" : " " + DriverCompiler.NO_OPTIMISER);
  }

  /** The same program, to be built without the driver's optimiser. */
  public synchronized Executable draft() {
    if (draft == null) {
      draft = new Executable(owner, program, workGroupLimit, substitute, false, draftRecord);
    }
    return draft;
  }

  /** A program and its draft have the same one. */
  public DraftRecord draftRecord() {
    return draftRecord;
  }

  public boolean isDraft() {
    return !optimised;
  }

  public boolean needs(Anchor.Kind anchor) {
    return anchors.contains(anchor);
  }

  public @Nullable BuiltKernel built() {
    return built;
  }

  /** Whether it is built, and the driver allows it the launch's work-group. */
  public boolean fits(Launch launch) {
    BuiltKernel known = built;
    return known != null && program.workGroup(launch.block()).volume() <= known.workGroupLimit();
  }

  void setBuilt(@Nullable BuiltKernel value) {
    built = value;
  }

  int translatedForLimit() {
    return workGroupLimit;
  }

  /** What costs these programs speed, by kernel, up to a length that suits a result. */
  public static List<JobResult.Note> notesOn(Collection<Executable> used) {
    return used.stream()
        .flatMap(
            one ->
                one.program.slowdowns().stream()
                    .map(slowdown -> new JobResult.Note(one.owner.signature().name(), slowdown)))
        .distinct()
        .sorted(Comparator.comparing(JobResult.Note::kernel))
        .limit(MAX_NOTES)
        .toList();
  }

  /** Whether its blocks may step aside while they poll, to go on in a later launch. */
  public boolean isResumable() {
    return resumable;
  }

  /** How many textures it would like as images. */
  public int images() {
    return images;
  }

  public boolean isSubstituted() {
    return substitute != null;
  }

  Executable withSource(String edited) {
    return new Executable(owner, program, workGroupLimit, edited);
  }
}
