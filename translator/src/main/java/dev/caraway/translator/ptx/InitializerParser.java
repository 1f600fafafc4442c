package dev.caraway.translator.ptx;

import dev.caraway.translator.Position;
import dev.caraway.translator.TranslationException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Parses the value after a variable's {@code =}. As in ptxas, a short row is not padded. */
final class InitializerParser {
  private final Lexer in;
  private final ExpressionParser expressions;
  private final Scopes scopes;
  private final PtxType type;
  private final List<PtxModule.Reference> references = new ArrayList<>();
  private byte[] bytes = new byte[16];
  private int length;
  private int significantLength;
  private long outermostCount;

  InitializerParser(Lexer in, ExpressionParser expressions, Scopes scopes, PtxType type) {
    this.in = in;
    this.expressions = expressions;
    this.scopes = scopes;
    this.type = type;
  }

  /** Parses a value of the given extents, of which the first may be 0 for unstated. */
  PtxModule.Initializer parse(List<Long> extents) {
    outermostCount = value(extents);
    ByteBuffer content = ByteBuffer.wrap(Arrays.copyOf(bytes, significantLength));
    return new PtxModule.Initializer(
        content.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN), List.copyOf(references));
  }

  long outermostCount() {
    return outermostCount;
  }

  private long value(List<Long> extents) {
    if (extents.isEmpty()) {
      scalar();
      return 1;
    }
    in.expect('{');
    long count = 0;
    List<Long> inner = extents.subList(1, extents.size());
    if (!in.is('}')) {
      do {
        if (++count > extents.get(0) && extents.get(0) != 0) {
          throw in.error(
              "the initializer has more than the declared " + extents.get(0) + " elements");
        }
        value(inner);
      } while (in.accept(','));
    }
    in.expect('}');
    return count;
  }

  private void scalar() {
    in.limit(length, PtxLimits.TEXT_BYTES, "bytes in an initializer");
    if (length + type.bytes() > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    if (atName()) {
      reference(0, Math.min(type.bytes(), Long.BYTES));
    } else {
      Constant first = expressions.unary();
      if (in.accept('(')) {
        maskedByte(first);
      } else {
        store(bitsOf(expressions.parseAfter(first)));
      }
    }
    length += type.bytes();
  }

  /** One byte of a value, written such as {@code 0xFF00(name)}. */
  private void maskedByte(Constant mask) {
    int shift = Long.numberOfTrailingZeros(mask.bits());
    if (!mask.isInteger() || shift % 8 != 0 || mask.bits() != 0xFFL << shift) {
      throw in.error("a mask must select one whole byte");
    }
    if (atName()) {
      reference(shift / 8, 1);
    } else {
      store(expressions.integer() >>> shift & 0xFF);
    }
    in.expect(')');
  }

  private boolean atName() {
    return in.kind() == Lexer.Kind.WORD && !in.is(ExpressionParser.WARP_SIZE);
  }

  private void reference(int firstByte, int size) {
    Position position = in.position();
    String name = in.name();
    if (name.equals("generic") && in.accept('(')) {
      name = in.name();
      in.expect(')');
    }
    Operand target = scopes.find(name);
    if (target instanceof Operand.Symbol symbol
        && DeclarationParser.isModuleData(symbol.variable().space())) {
      target = new Operand.Symbol(symbol.variable(), expressions.offset());
    } else if (!(target instanceof Operand.FunctionName)) {
      throw TranslationException.malformed(
          position,
          Lexer.quote(name) + " is not a declared function or a global or constant variable");
    }
    references.add(new PtxModule.Reference(length, target, firstByte, size));
    significantLength = length + size;
  }

  private long bitsOf(Constant value) {
    boolean floating = type == PtxType.F32 || type == PtxType.F64;
    if (value.isInteger() && !floating) {
      return value.bits();
    } else if (!floating && type != PtxType.B32 && type != PtxType.B64) {
      throw in.error("a floating-point number cannot initialize a ." + type + " variable");
    } else if (value.kind() == Constant.Kind.SINGLE) {
      return value.bits();
    }
    return type.bits() == 32
        ? Float.floatToRawIntBits((float) value.asDouble())
        : Double.doubleToRawLongBits(value.asDouble());
  }

  private void store(long bits) {
    for (int i = 0; i < Math.min(type.bytes(), Long.BYTES); i++) {
      bytes[length + i] = (byte) (bits >>> (8 * i));
    }
    if (bits != 0) {
      significantLength = length + type.bytes();
    }
  }
}
