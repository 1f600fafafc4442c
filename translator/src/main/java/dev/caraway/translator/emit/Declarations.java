package dev.caraway.translator.emit;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.library.RuntimeLibrary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names what a kernel's code refers to, and remembers what must be declared for it. */
final class Declarations {
  private static final String AXES = "xyz";
  private static final int FEW_LOOKUPS = 2;
  private static final String BY_FIRST_ITEM =
      "if (!((uint)get_local_id(0) | (uint)get_local_id(1) | (uint)get_local_id(2))) { %s }"
          + " barrier(CLK_LOCAL_MEM_FENCE);";

  /** Local or private memory that the kernel declares. */
  record Array(boolean local, String type, String name, int length) {
    String declaration() {
      return (local ? "__local " : "") + type + " " + name + "[" + length + "];";
    }

    String parameter() {
      return (local ? "__local " : "__private ") + type + " *" + name;
    }
  }

  final Target target;
  private final Map<Argument, String> arguments = new LinkedHashMap<>();
  private final Map<Space, Array> arrays = new LinkedHashMap<>();
  private final Map<Space, String> pointers = new LinkedHashMap<>();
  private final Map<String, String> coordinates = new TreeMap<>();
  private final Set<String> typedefs = new LinkedHashSet<>();
  private final Set<String> support = new LinkedHashSet<>();
  private final Set<String> called = new LinkedHashSet<>();
  private final Set<Anchor> written = new HashSet<>();

  /** Anchors with an access that does not promise that the memory stays as it is. */
  private final Set<Anchor> mayChange = new HashSet<>();

  private final boolean distinctAnchors;
  private final boolean synchronises;
  private final boolean isPhase;
  private final boolean listsSlabs;
  private boolean wideAtomics;
  private boolean newerLanguage;
  private boolean subGroups;

  Declarations(Graph graph, Target target, OpenClEmitter.Heading heading) {
    this.target = target;
    isPhase = heading.isInFunction();
    listsSlabs = listsSlabs(graph, target);
    synchronises = graph.contains(Declarations::ordersMemory);
    boolean throughTable = false;
    for (Value value : graph.instructions()) {
      if (value.detail() instanceof Detail.Access access) {
        throughTable |= access.space() instanceof Space.Slabs;
        if (access.space() instanceof Space.Anchored anchored
            && access.ordering() != Detail.Ordering.READ_ONLY) {
          mayChange.add(anchored.anchor());
          if (value.op() != Op.LOAD || access.ordering() == Detail.Ordering.VOLATILE) {
            written.add(anchored.anchor());
          }
        }
      }
    }
    distinctAnchors = heading.distinctAnchors() && !throughTable;
  }

  /** Whether what other work-items wrote may become visible at an instruction. */
  static boolean ordersMemory(Value value) {
    return value.op() == Op.BARRIER
        || value.op() == Op.FENCE
        || value.detail() == Detail.SubGroupCall.BARRIER
        || value.has(Detail.Assembly.Trait.ORDERS_MEMORY);
  }

  static String typeName(Type type) {
    return switch (type) {
      case BOOL -> "bool";
      case I8 -> "uchar";
      case I16 -> "ushort";
      case I32 -> "uint";
      case I64 -> "ulong";
      case F32 -> "float";
      case F64 -> "f64";
      case VOID, TUPLE -> throw new IllegalArgumentException(type + " has no name");
    };
  }

  String vectorName(Type element, int lanes) {
    if (lanes == 1) {
      return typeName(element);
    }
    return (element != Type.F64
            ? typeName(element)
            : target.has(Target.Feature.FP64) ? "double" : "ulong")
        + lanes;
  }

  /** PTX has no type-based aliasing, so memory is reached through types that have none either. */
  String aliasingName(Type element, int lanes) {
    String type = vectorName(element, lanes);
    typedefs.add("typedef " + type + " __attribute__((may_alias)) any_" + type + ";");
    return "any_" + type;
  }

  String function(String name) {
    called.add(name);
    return name;
  }

  /** A function from a support file. Its name gets the address space that it is written out for. */
  String procedure(String name, Space space) {
    String suffix = qualifierOf(space).substring(2);
    support.add(SupportCode.load(name.substring(0, name.indexOf('_')), suffix));
    return name + "_" + suffix;
  }

  String argument(Argument argument) {
    if (argument.kind() == Argument.Kind.IMAGE_FORMAT) {
      // The host passes the three together.
      argument(argument.as(Argument.Kind.IMAGE));
      argument(argument.as(Argument.Kind.SAMPLER));
    }
    return arguments.computeIfAbsent(argument, Declarations::nameOf);
  }

  static String qualifierOf(Space space) {
    if (space instanceof Space.Bytes bytes) {
      return bytes.local() ? "__local" : "__private";
    }
    return space instanceof Space.Passed passed && passed.kind() == Argument.Kind.LOCAL_MEMORY
        ? "__local"
        : "__global";
  }

  boolean isReadOnly(Space space) {
    return space instanceof Space.Anchored anchored && isReadOnly(anchored.anchor());
  }

  private boolean isReadOnly(Anchor anchor) {
    return !(distinctAnchors ? written : mayChange).contains(anchor);
  }

  /** A pointer to the first byte of a space, or the name of an array of slots. */
  String baseOf(Space space) {
    if (space instanceof Space.Anchored anchored) {
      Anchor anchor = anchored.anchor();
      String slab = argument(Argument.of(Argument.Kind.ANCHOR_SLAB, anchor));
      String offset = argument(Argument.of(Argument.Kind.ANCHOR_OFFSET, anchor));
      pointers.putIfAbsent(
          space,
          (isReadOnly(anchor) ? "const " : "")
              + "__global uchar *"
              + nameOf(anchor)
              + " = "
              + slab
              + " + "
              + offset
              + ";");
      return nameOf(anchor);
    } else if (space instanceof Space.Bytes bytes) {
      String qualifier = qualifierOf(space);
      String array = bytes.name() + "_words";
      arrays.putIfAbsent(space, new Array(bytes.local(), "uint4", array, bytes.size() / 16));
      pointers.putIfAbsent(
          space,
          "%1$s uchar *%2$s = (%1$s uchar *)%3$s;".formatted(qualifier, bytes.name(), array));
      return bytes.name();
    } else if (space instanceof Space.Slots slots) {
      arrays.putIfAbsent(
          space, new Array(false, typeName(slots.element()), slots.name(), slots.count()));
      return slots.name();
    }
    Argument.Kind kind = ((Space.Passed) space).kind();
    if (kind == Argument.Kind.LOCAL_MEMORY) {
      pointers.putIfAbsent(
          space, "__local uchar *shared = (__local uchar *)" + argument(Argument.of(kind)) + ";");
      return "shared";
    }
    return argument(Argument.of(kind));
  }

  /** A pointer to the slab with a number. */
  String slab(String number) {
    if (!arguments.containsKey(Argument.of(Argument.Kind.SLAB, 0))) {
      List<String> slabs =
          IntStream.range(0, target.slabs())
              .mapToObj(slab -> argument(Argument.of(Argument.Kind.SLAB, slab)))
              .toList();
      if (listsSlabs) {
        listSlabs(slabs);
      } else {
        support.add(SupportCode.forSlabs(slabs));
      }
    }
    return listsSlabs ? "slabs[" + number + "]" : "CHOSEN_SLAB(" + number + ")";
  }

  /** On a GPU one work-item writes the list, or each all of it where a barrier would be trouble. */
  private void listSlabs(List<String> slabs) {
    boolean local = !target.serialBlocks();
    include("slab_list");
    arrays.put(new Space.Slabs(), new Array(local, "slab_pointer", "slabs", slabs.size()));
    String writes =
        IntStream.range(0, slabs.size())
            .mapToObj(slab -> "slabs[" + slab + "] = " + slabs.get(slab) + ";")
            .collect(Collectors.joining(" "));
    boolean byOne = local && !isPhase && !target.has(Target.Quirk.FRAGILE_BARRIERS);
    pointers.put(new Space.Slabs(), byOne ? BY_FIRST_ITEM.formatted(writes) : writes);
  }

  /**
   * Whether slabs are found in a list, rather than by tests of their number's bits. A GPU keeps the
   * list in local memory, which pays from a few lookups on, and needs room there.
   */
  private static boolean listsSlabs(Graph graph, Target target) {
    List<Space> spaces =
        graph.instructions().stream().map(Declarations::spaceOf).flatMap(Optional::stream).toList();
    long localBytes =
        spaces.stream()
            .distinct()
            .mapToLong(
                space -> space instanceof Space.Bytes bytes && bytes.local() ? bytes.size() : 0)
            .sum();
    return target.serialBlocks()
        || (!target.has(Target.Quirk.REPORTS_RACES)
            && Collections.frequency(spaces, new Space.Passed(Argument.Kind.TABLE)) >= FEW_LOOKUPS
            && !spaces.contains(new Space.Passed(Argument.Kind.LOCAL_MEMORY))
            && localBytes + 2L * Long.BYTES * target.slabs() <= target.localMemoryBytes());
  }

  private static Optional<Space> spaceOf(Value value) {
    if (value.detail() instanceof Detail.Procedure procedure) {
      return Optional.of(procedure.space());
    }
    return value.detail() instanceof Detail.Access access
        ? Optional.of(access.space())
        : Optional.empty();
  }

  List<Argument> arguments() {
    return arguments.keySet().stream().sorted(Comparator.comparing(Argument::kind)).toList();
  }

  String declare(Argument argument) {
    String type =
        switch (argument.kind().form()) {
          case BYTES -> typeName(Type.integer(8 * argument.size())) + " ";
          case BUFFER -> bufferType(argument);
          case LOCAL -> "__local uint4 *";
          case ULONG -> "ulong ";
          case UINT -> "uint ";
        };
    return type + nameOf(argument);
  }

  private String bufferType(Argument buffer) {
    if (buffer.anchor() != null) {
      return slabType(buffer.anchor());
    }
    return switch (buffer.kind()) {
      case IMAGE -> "__read_only image" + buffer.size() + "d_t ";
      case SAMPLER -> "sampler_t ";
      case TABLE -> "__global uchar *restrict ";
      default -> "__global uchar *";
    };
  }

  /** Compilers move accesses through a restricted pointer across barriers and fences. */
  private String slabType(Anchor anchor) {
    if (isReadOnly(anchor)) {
      return "const __global uchar *restrict ";
    }
    return distinctAnchors && !synchronises ? "__global uchar *restrict " : "__global uchar *";
  }

  Collection<Array> arrays() {
    return arrays.values();
  }

  /** The statements that define the bases of spaces. */
  Collection<String> pointers() {
    return pointers.values();
  }

  /** A phase is told its coordinates: a driver would inline a function that asks for them. */
  String coordinate(String name, long axis) {
    String query = "(uint)get_" + name + "(" + axis + ")";
    if (!isPhase) {
      return query;
    }
    String parameter = name + "_" + AXES.charAt((int) axis);
    coordinates.put(parameter, query);
    return parameter;
  }

  /** The queries whose results a phase takes, by the names of its parameters. */
  Map<String, String> coordinates() {
    return coordinates;
  }

  Set<String> called() {
    return called;
  }

  List<String> definitions(KernelOptions options) {
    List<String> definitions = new ArrayList<>(RuntimeLibrary.definitions(called, target, options));
    if (wideAtomics) {
      definitions.add(SupportCode.load("atomics", "global"));
    }
    definitions.addAll(typedefs);
    definitions.addAll(support);
    return definitions;
  }

  /** Adds a support file that is the same for every address space. */
  void include(String name) {
    support.add(SupportCode.load(name, "global"));
  }

  void useDeviceScope() {
    useNewerLanguage();
    include("fence");
  }

  /** Asks for OpenCL C 2.0 or 3.0, whichever the driver has. */
  void useNewerLanguage() {
    newerLanguage = true;
  }

  void useSubGroups() {
    useNewerLanguage();
    subGroups = true;
  }

  /** The width of sub-groups that the kernel must demand, or 0. */
  int requiredSubGroupWidth() {
    return subGroups && target.has(Target.Extension.REQUIRED_SUB_GROUP_WIDTH)
        ? target.subGroupWidth()
        : 0;
  }

  /** The version of OpenCL C to build with: the oldest that has what the kernel uses. */
  String language() {
    if (!newerLanguage) {
      return "CL1.2";
    }
    return target.deviceFence() == Target.DeviceFence.OPENCL2 ? "CL2.0" : "CL3.0";
  }

  void useWideAtomics() {
    wideAtomics = true;
  }

  static String nameOf(Argument argument) {
    Anchor anchor = argument.anchor();
    String kind = argument.kind().name().toLowerCase(Locale.ROOT);
    return switch (argument.kind()) {
      case PARAMETER -> "param" + argument.index() + "_u" + 8 * argument.size();
      case CONSTANT -> "const" + argument.index() + "_u" + 8 * argument.size();
      case ANCHOR_SLAB, ANCHOR_OFFSET, ANCHOR_POINTER, ANCHOR_SIZE ->
          nameOf(requireNonNull(anchor)) + kind.substring(kind.indexOf('_'));
      case SLAB -> kind + argument.index();
      case GRID, BLOCK, FIRST_BLOCK -> kind + "_" + AXES.charAt(argument.index());
      case IMAGE, SAMPLER, IMAGE_FORMAT ->
          "texture" + argument.index() + "_" + argument.size() + "d_" + kind;
      case STEP -> "job_step";
      case TABLE,
          TABLE_LENGTH,
          STATUS,
          SCRATCH,
          SCRATCH_STRIDE,
          LOCAL_MEMORY,
          SHARED_BYTES,
          RESUME,
          SCRATCH_SKIP,
          COUNTER,
          COOPERATIVE,
          PAST_GRID_SYNC,
          GRID_STATE,
          GRID_STATE_STRIDE,
          TERM_QUEUES,
          TERM_DEPTH ->
          kind;
    };
  }

  private static String nameOf(Anchor anchor) {
    return anchor.kind() == Anchor.Kind.PARAMETER
        ? "buffer" + anchor.offset()
        : anchor.kind().name().toLowerCase(Locale.ROOT);
  }
}
