package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;
import dev.caraway.translator.ptx.StateSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads, stores, copies and fences. Cache hints change no result, and are dropped. */
final class MemoryInstructions {
  static final String SCOPES = "cta|gpu|sys";

  private static final String SPACES =
      "global|const|shared|shared::cta|local|param|param::entry|param::func?";
  private static final String DATA =
      " v2|v4|v8? b8|b16|b32|b64|u8|u16|u32|u64|s8|s16|s32|s64|f32|f64";
  private static final String EVICTION =
      " L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate? L2::cache_hint?";
  private static final String PREFETCH = " L2::64B|L2::128B|L2::256B?";
  private static final String POLICIES =
      "L2::evict_last|L2::evict_normal|L2::evict_first|L2::evict_unchanged";

  private MemoryInstructions() {}

  static void addTo(InstructionTable table) {
    table.add(
        "ld weak|volatile|relaxed|acquire? mmio? "
            + SCOPES
            + "? "
            + SPACES
            + " ca|cg|cs|lu|cv? nc?"
            + EVICTION
            + PREFETCH
            + DATA,
        2,
        3,
        MemoryInstructions::load);
    table.add("ldu global?" + DATA, 2, MemoryInstructions::load);
    table.add(
        "st weak|volatile|relaxed|release? mmio? "
            + SCOPES
            + "? "
            + SPACES
            + " wb|cg|cs|wt?"
            + EVICTION
            + DATA,
        2,
        3,
        MemoryInstructions::store);
    table.add("membar cta|gl|sys", 0, MemoryInstructions::fence);
    table.add("fence sc|acq_rel|acquire|release? " + SCOPES, 0, MemoryInstructions::fence);
    table.add("fence proxy alias", 0, MemoryInstructions::fence);
    table.add("membar proxy alias", 0, MemoryInstructions::fence);

    // The copy is done at once, which is one of the timings that PTX allows.
    table.add(
        "cp async ca|cg shared|shared::cta global L2::cache_hint?" + PREFETCH,
        3,
        5,
        MemoryInstructions::copy);
    table.add("cp async commit_group|wait_all", 0, site -> {});
    table.add("cp async wait_group", 1, site -> {});

    table.add("prefetch global|local? L1|L2|L2::evict_last|L2::evict_normal", 1, site -> {});
    table.add("prefetchu L1", 1, site -> {});
    table.add("applypriority global? L2::evict_normal", 2, site -> {});
    table.add("discard global? L2", 2, site -> {});
    table.add(
        "createpolicy range|fractional|cvt global? L2|" + POLICIES + " " + POLICIES + "? b64",
        1,
        4,
        site -> site.write(site.builder().i64(0)));

    table.add("alloca u32|u64", 2, 3, MemoryInstructions::allocate);
    table.add("stacksave u32|u64", 1, MemoryInstructions::saveStack);
    table.add(
        "stackrestore u32|u64",
        1,
        site -> site.builder().set(stackOf(site).used(), site.builder().low(site.read(0))));
  }

  static int lanes(Site site) {
    return site.has("v2") ? 2 : site.has("v4") ? 4 : site.has("v8") ? 8 : 1;
  }

  static void fence(Site site) {
    site.builder().fence(!site.has("cta"));
  }

  private static void load(Site site) {
    Type type = Site.typeOf(site.type());
    List<Operand> results = site.elements(site.operand(0), lanes(site));
    List<Value> values = new ArrayList<>();
    Operand.Symbol parameter = callParameter(site, 1);
    if (parameter != null) {
      for (int i = 0; i < results.size(); i++) {
        values.add(
            FunctionBody.of(site)
                .frame()
                .readParameter(
                    parameter.variable(), parameter.offset() + (long) i * type.bytes(), type));
      }
    } else {
      Addresses address = Addresses.of(site, site.operand(1));
      values.addAll(site.builder().load(access(site, address, type), address.value()));
    }
    if (site.has("acquire")) {
      fence(site);
    }
    for (int i = 0; i < results.size(); i++) {
      site.write(results.get(i), site.type(), values.get(i));
    }
  }

  private static void store(Site site) {
    Type type = Site.typeOf(site.type());
    List<Value> values =
        site.elements(site.operand(1), lanes(site)).stream()
            .map(element -> site.read(element, site.type()))
            .toList();
    Operand.Symbol parameter = callParameter(site, 0);
    if (parameter != null) {
      for (int i = 0; i < values.size(); i++) {
        FunctionBody.of(site)
            .frame()
            .writeParameter(
                parameter.variable(), parameter.offset() + (long) i * type.bytes(), values.get(i));
      }
      return;
    }
    Addresses address = Addresses.of(site, site.operand(0));
    Detail.Access access = access(site, address, type);
    if (access.ordering() == Detail.Ordering.READ_ONLY) {
      throw site.malformed("cannot write read-only memory");
    }
    if (site.has("release")) {
      fence(site);
    }
    site.builder().store(access, address.value(), values);
  }

  /** The place that an operand names in a function's or a call's parameters, if it does. */
  private static Operand.@Nullable Symbol callParameter(Site site, int index) {
    if (site.operand(index) instanceof Operand.Address address
        && address.base() instanceof Operand.Symbol symbol
        && symbol.variable().space() == StateSpace.PARAM
        && !FunctionBody.of(site).frame().isKernelParameter(symbol.variable())) {
      return new Operand.Symbol(symbol.variable(), symbol.offset() + address.offset());
    }
    return null;
  }

  private static Detail.Access access(Site site, Addresses address, Type type) {
    Detail.Ordering ordering = Detail.Ordering.PLAIN;
    boolean immutable =
        !site.choice("", "nc", "const", "param", "param::entry").isEmpty()
            || site.instruction().opcode().equals("ldu");
    if (immutable && address.space() == Space.Cuda.GLOBAL) {
      ordering = Detail.Ordering.READ_ONLY;
    } else if (!site.choice("", "volatile", "relaxed", "acquire", "release", "cv").isEmpty()) {
      ordering = Detail.Ordering.VOLATILE;
    } else if (site.has("cg") && site.instruction().opcode().equals("ld")) {
      // Programs rely on it to pass the first-level cache and see other blocks' writes.
      ordering = Detail.Ordering.VOLATILE;
    }
    return new Detail.Access(address.space(), type, lanes(site), ordering, null);
  }

  private static void copy(Site site) {
    Builder builder = site.builder();
    long bytes = site.literal(2);
    if (bytes != 4 && bytes != 8 && bytes != 16) {
      throw site.malformed("copies 4, 8 or 16 bytes");
    }
    Addresses to = Addresses.of(site, site.operand(0), Space.Cuda.SHARED);
    Addresses from = Addresses.of(site, site.operand(1), Space.Cuda.GLOBAL);
    Detail.Access words =
        new Detail.Access(from.space(), Type.I32, (int) bytes / 4, Detail.Ordering.PLAIN, null);
    Value present = presentBytes(site, bytes);
    builder.choose(
        builder.op(Op.LE_U, builder.i32(bytes), present),
        () -> builder.store(words.in(to.space()), to.value(), builder.load(words, from.value())),
        () -> {
          builder.store(
              words.in(to.space()), to.value(), Collections.nCopies(words.lanes(), builder.i32(0)));
          builder.when(
              builder.op(Op.NE, present, 0),
              () -> builder.times(present, index -> copyByte(builder, to, from, index)));
        });
  }

  private static void copyByte(Builder builder, Addresses to, Addresses from, Value index) {
    Value source = builder.op(Op.ADD, from.value(), builder.resize(index, Type.I64, false));
    builder.store(
        to.space(),
        builder.op(Op.ADD, to.value(), index),
        builder.load(from.space(), Type.I8, source));
  }

  /** How many bytes of a copy come from its source. The others are zero. */
  private static Value presentBytes(Site site, long bytes) {
    Builder builder = site.builder();
    if (site.operandCount() == (site.has("L2::cache_hint") ? 4 : 3)) {
      return builder.i32(bytes);
    }
    Operand operand = site.operand(3);
    if (operand instanceof Operand.Not
        || (operand instanceof Operand.Register register
            && register.variable().type() == PtxType.PRED)) {
      return builder.select(site.read(operand, PtxType.PRED), builder.i32(0), builder.i32(bytes));
    }
    return site.read(operand, PtxType.U32);
  }

  private static void allocate(Site site) {
    Builder builder = site.builder();
    long align = site.operandCount() == 3 ? site.literal(2) : 8;
    if (Long.bitCount(align) != 1 || align < 0 || align > 1 << 23) {
      throw site.malformed("needs a power of two as its alignment");
    }
    Value address = stackOf(site).push(builder.resize(site.read(1), Type.I64, false), (int) align);
    site.write(builder.resize(address, Site.typeOf(site.type()), false));
  }

  private static void saveStack(Site site) {
    site.write(
        site.builder()
            .resize(site.builder().get(stackOf(site).used()), Site.typeOf(site.type()), false));
  }

  private static Stack stackOf(Site site) {
    return FunctionBody.of(site).linker().stack();
  }
}
