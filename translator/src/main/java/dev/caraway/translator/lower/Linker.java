package dev.caraway.translator.lower;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.caraway.translator.HeapBudget;
import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Position;
import dev.caraway.translator.Target;
import dev.caraway.translator.TranslationException;
import dev.caraway.translator.abi.ModuleData;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ptx.PtxFunction;
import dev.caraway.translator.ptx.PtxModule;
import dev.caraway.translator.ptx.PtxRuntime;
import dev.caraway.translator.ptx.PtxVariable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lowers a kernel, and every function that it reaches, into one graph. */
public final class Linker {
  private static final int MAX_VALUES = 4_000_000;

  private final PtxModule module;
  private final ModuleData data;
  private final KernelSignature signature;
  private final Target target;
  private final PassThrough passThrough;
  private final PtxFunction kernel;
  private final Builder builder;
  private final CallGraph callGraph;
  private final Stack stack;
  private final DeviceRuntime runtime;
  private final boolean checksOnly;
  private final Variable clock = new Variable(Type.I64);
  private final Deque<FunctionBody> pending = new ArrayDeque<>();
  private final List<SharedFunction> shared = new ArrayList<>();

  /** The functions that have one copy for the whole kernel, by name. */
  private final Map<String, SharedFunction> single = new HashMap<>();

  /** For the body of a shared function, the copies that its recursive calls go to. */
  private final Map<FunctionBody, Map<String, SharedFunction>> siblings = new HashMap<>();

  private final Map<String, LiteralFormats> formats = new LinkedHashMap<>();

  private Linker(
      PtxModule module,
      ModuleData data,
      KernelSignature signature,
      Target target,
      PassThrough passThrough,
      KernelOptions options,
      HeapBudget budget,
      @Nullable CallGraph wholeModule) {
    checksOnly = wholeModule != null;
    this.module = module;
    this.data = data;
    this.signature = signature;
    this.target = target;
    this.passThrough = passThrough;
    kernel = requireNonNull(module.functions().get(signature.symbol()));
    builder = new Builder(new Graph(kernel.position(), budget));
    callGraph = wholeModule != null ? wholeModule : new CallGraph(module, List.of(kernel));
    stack = new Stack(builder, options.stackBytes());
    runtime =
        new DeviceRuntime(
            builder,
            () ->
                callGraph.launchable().stream().mapToLong(ParameterWords::bytesOf).max().orElse(0));
  }

  /** The kernel as one thread sees it, with mutable variables. */
  public static Graph link(
      PtxModule module,
      ModuleData data,
      KernelSignature signature,
      Target target,
      PassThrough passThrough,
      KernelOptions options,
      HeapBudget budget) {
    return new Linker(module, data, signature, target, passThrough, options, budget, null).link();
  }

  /** Lowers each function once, by itself, for the malformed instructions that this reports. */
  public static void check(PtxModule module, ModuleData data, List<KernelSignature> signatures) {
    if (signatures.isEmpty()) {
      return;
    }
    Map<String, KernelSignature> kernels = new HashMap<>();
    signatures.forEach(kernel -> kernels.put(kernel.symbol(), kernel));
    List<PtxFunction> defined =
        module.functions().values().stream().filter(function -> function.body() != null).toList();
    CallGraph wholeModule = new CallGraph(module, defined);
    for (PtxFunction function : defined) {
      KernelSignature signature = kernels.getOrDefault(function.name(), signatures.get(0));
      new FunctionBody(
              new Linker(
                  module,
                  data,
                  signature,
                  Target.GENERIC_GPU,
                  PassThrough.NONE,
                  KernelOptions.DEFAULT,
                  HeapBudget.unlimited(),
                  wholeModule),
              function,
              null)
          .lower();
    }
  }

  /** Whether a refusal can be passed over, as it concerns only the kernels that reach it. */
  boolean checksOnly() {
    return checksOnly;
  }

  private Graph link() {
    FunctionBody body = instantiate(kernel, null);
    builder.jump(body.entry());
    while (!pending.isEmpty()) {
      pending.pop().lower();
      if (builder.graph().valueCount() > MAX_VALUES) {
        throw TranslationException.tooLarge(
            kernel.position(),
            "with its functions inlined, the kernel has more than " + MAX_VALUES + " operations");
      }
    }
    builder.moveTo(body.exit());
    builder.exit();
    Set<Block> calls = shared.stream().flatMap(SharedFunction::callBlocks).collect(toSet());
    // On a GPU, the lanes of a warp that are at different levels would take turns.
    int budget = target.serialBlocks() ? Levels.BUDGET / Math.max(1, shared.size()) : 0;
    shared.forEach(function -> function.simplifyRecursion(stack, calls, budget));
    shared.forEach(SharedFunction::findLiveVariables);
    shared.forEach(function -> function.connect(stack));
    CrowdedMath.callOut(builder.graph(), target);
    return builder.graph();
  }

  private FunctionBody instantiate(PtxFunction function, @Nullable Position caller) {
    FunctionBody body = new FunctionBody(this, function, caller);
    pending.add(body);
    return body;
  }

  /** Builds a call. Arguments and results are the I32 words of each parameter in turn. */
  List<Value> call(Site site, PtxFunction callee, List<Value> arguments) {
    if (callee.kernel() && module.functions().containsKey(DeviceRuntime.CONFIGURE)) {
      runtime.launchConfigured(builder.i64(data.addressOf(callee.name())), callee, arguments);
      return List.of();
    }
    if (callee.body() == null) {
      return callUndefined(site, callee, arguments);
    }
    if (callee.kernel()) {
      throw site.malformed("cannot call the kernel " + callee.name());
    }
    if (checksOnly) {
      return Collections.nCopies(
          callee.results().stream().mapToInt(ParameterWords::count).sum(), builder.i32(0));
    }
    if (isRoutine(callee) && callee.name().equals("vprintf")) {
      Value printed = printLiteral(site, arguments);
      if (printed != null) {
        return List.of(printed);
      }
    }
    // A fault inside one of our routines is reported at the user's call.
    Position position = isRoutine(callee) ? builder.position() : null;
    if (callGraph.isShared(callee)) {
      return callShared(FunctionBody.of(site), callee, position, arguments);
    }
    FunctionBody body = instantiate(callee, position);
    body.enter(arguments);
    Block after = builder.graph().newBlock();
    body.returnTo(after);
    builder.moveTo(after);
    return body.results();
  }

  private List<Value> callShared(
      FunctionBody caller, PtxFunction callee, @Nullable Position position, List<Value> arguments) {
    boolean reenters = callGraph.reenters(caller.function(), callee);
    Map<String, SharedFunction> copies =
        reenters
            ? requireNonNull(siblings.get(caller))
            : callGraph.isCopied(callee) ? new HashMap<>() : single;
    SharedFunction function = copies.get(callee.name());
    if (function == null) {
      function =
          new SharedFunction(
              builder,
              instantiate(callee, position),
              Set.of(stack.used(), stack.tailCalls(), clock, runtime.lastError()));
      copies.put(callee.name(), function);
      siblings.put(function.body(), copies);
      shared.add(function);
    }
    return function.call(arguments, reenters ? copies.get(caller.function().name()) : null);
  }

  private @Nullable Value printLiteral(Site site, List<Value> arguments) {
    PtxFunction caller = FunctionBody.of(site).function();
    String format =
        formats
            .computeIfAbsent(caller.name(), name -> new LiteralFormats(module, caller))
            .of(site.instruction());
    return format == null
        ? null
        : LiteralPrint.lower(builder, format, builder.join(arguments.get(2), arguments.get(3)));
  }

  @SuppressWarnings("ReferenceEquality") // A user's function may have a routine's name.
  static boolean isRoutine(PtxFunction function) {
    return PtxRuntime.module().functions().get(function.name()) == function;
  }

  private List<Value> callUndefined(Site site, PtxFunction callee, List<Value> words) {
    List<Value> arguments = new ArrayList<>();
    int next = 0;
    for (PtxVariable parameter : callee.parameters()) {
      List<Value> own = words.subList(next, next + ParameterWords.count(parameter));
      next += own.size();
      boolean wide = parameter.size() == 8 && parameter.type().bytes() == 8;
      arguments.addAll(wide ? List.of(builder.join(own.get(0), own.get(1))) : own);
    }
    Optional<List<Value>> given =
        DeviceRuntime.has(callee.name())
            ? Optional.of(runtime.call(callee.name(), arguments))
            : MathFunctions.lower(builder, target, passThrough, callee.name(), arguments);
    List<Value> results = new ArrayList<>();
    given
        .orElseThrow(
            () ->
                TranslationException.unsupported(
                    site.instruction().position(),
                    Refusals.describeCall(FunctionBody.of(site).function(), callee.name())))
        .forEach(result -> results.addAll(builder.words(result)));
    if (results.size() != callee.results().stream().mapToInt(ParameterWords::count).sum()) {
      throw site.malformed("declares the wrong result for " + callee.name());
    }
    return results;
  }

  PtxModule module() {
    return module;
  }

  Builder builder() {
    return builder;
  }

  Target target() {
    return target;
  }

  PassThrough passThrough() {
    return passThrough;
  }

  CallGraph callGraph() {
    return callGraph;
  }

  Stack stack() {
    return stack;
  }

  ModuleData data() {
    return data;
  }

  KernelSignature signature() {
    return signature;
  }

  /** Stands in for the clocks on devices that show none. */
  Variable clock() {
    return clock;
  }
}
