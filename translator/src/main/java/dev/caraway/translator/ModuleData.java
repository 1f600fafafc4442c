package dev.caraway.translator;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxModule;
import dev.caraway.translator.ptx.PtxType;
import dev.caraway.translator.ptx.PtxVariable;
import dev.caraway.translator.ptx.StateSpace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The one allocation that holds a module's constant variables, and then its global ones. */
public final class ModuleData {
  private static final int GLOBALS_ALIGN = 256;

  /** Bytes to write at an offset of the allocation. */
  public record Segment(long offset, ByteBuffer bytes) {}

  private final PtxModule syntax;
  private final Map<PtxVariable, Long> offsets = new LinkedHashMap<>();
  private final Map<String, Integer> functionIndices = new HashMap<>();
  private final long constantBytes;
  private final long size;

  ModuleData(PtxModule syntax) {
    this.syntax = syntax;
    constantBytes = place(StateSpace.CONST, 0);
    long globalsStart = alignUp(constantBytes, GLOBALS_ALIGN);
    long end = place(StateSpace.GLOBAL, globalsStart);
    size = end == globalsStart ? constantBytes : end;
    syntax.functions().keySet().forEach(name -> functionIndices.put(name, functionIndices.size()));
  }

  /** The allocation's size; 0 if the module has no variables. */
  public long size() {
    return size;
  }

  /** How many of the first bytes no kernel writes. */
  public long constantBytes() {
    return constantBytes;
  }

  /** Whether a variable has a place here: it is global or constant, and defined. */
  public boolean holds(PtxVariable variable) {
    return offsets.containsKey(variable);
  }

  public long offsetOf(PtxVariable variable) {
    return requireNonNull(offsets.get(variable), variable.name());
  }

  /** The address of a declared function. An alias has its target's. */
  public long addressOf(String function) {
    String target = requireNonNull(syntax.functions().get(function), function).name();
    return Pointers.function(requireNonNull(functionIndices.get(target)));
  }

  /**
   * What to write into the zeroed allocation before its first use, in order of offset.
   *
   * @param pointer the allocation's CUDA pointer
   */
  public List<Segment> initialSegments(long pointer) {
    List<Segment> segments = new ArrayList<>();
    offsets.forEach(
        (variable, offset) -> {
          PtxModule.Initializer initializer = syntax.initializers().get(variable);
          if (initializer != null && initializer.bytes().hasRemaining()) {
            segments.add(new Segment(offset, resolve(initializer, pointer)));
          }
        });
    return segments;
  }

  private ByteBuffer resolve(PtxModule.Initializer initializer, long pointer) {
    ByteBuffer bytes = initializer.bytes().duplicate();
    if (!initializer.references().isEmpty()) {
      bytes = ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
    }
    for (PtxModule.Reference reference : initializer.references()) {
      long address = addressOf(reference.target(), pointer) >>> (8 * reference.firstByte());
      for (int i = 0; i < reference.size(); i++) {
        bytes.put((int) reference.offset() + i, (byte) (address >>> (8 * i)));
      }
    }
    return bytes.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** An undefined variable is at null, so that only the kernels that follow the pointer fail. */
  private long addressOf(Operand target, long pointer) {
    if (target instanceof Operand.Symbol symbol) {
      return holds(symbol.variable()) ? pointer + offsetOf(symbol.variable()) + symbol.offset() : 0;
    }
    return addressOf(((Operand.FunctionName) target).name());
  }

  private long place(StateSpace space, long start) {
    long end = start;
    for (PtxVariable variable : syntax.variables()) {
      if (variable.space() == space && !variable.external() && variable.type() != PtxType.OPAQUE) {
        long offset = alignUp(end, variable.align());
        offsets.put(variable, offset);
        end = offset + variable.size();
        if (end > Pointers.OFFSET_MASK) {
          throw TranslationException.tooLarge(
              variable.position(), "a module's variables are limited to 1 TiB in all");
        }
      }
    }
    return end;
  }

  private static long alignUp(long offset, int align) {
    return (offset + align - 1) & -align;
  }
}
