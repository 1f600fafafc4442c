package dev.caraway.translator.abi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code printf}: its format, in which each argument follows the character that takes
 * it. Which characters those are must agree with {@code ptx/runtime.ptx}.
 */
final class PrintCall {
  /** As in CUDA, later conversions are printed as they are written. */
  private static final int MAX_ARGUMENTS = 32;

  private final ByteBuffer record;
  private int arguments;

  PrintCall(ByteBuffer record) {
    this.record = record;
  }

  static int @Nullable [] argumentSizes(String format) {
    int[] sizes = new int[format.length()];
    int taken = 0;
    Conversion conversion = null;
    for (int i = 0; i < sizes.length; i++) {
      char c = format.charAt(i);
      if (conversion == null) {
        conversion = c == '%' && taken < MAX_ARGUMENTS ? new Conversion() : null;
      } else if (c == 's') {
        return null;
      } else if (c == '*') {
        conversion.takeStar(0);
        sizes[i] = Integer.BYTES;
      } else if (!conversion.take(c)) {
        sizes[i] = conversion.argumentBytes(c);
        conversion = null;
      }
      taken += Integer.signum(sizes[i]);
    }
    return sizes;
  }

  /** Reads up to a NUL or the end, one character for each byte. */
  static String string(ByteBuffer bytes) {
    StringBuilder text = new StringBuilder();
    for (char c = next(bytes); c != 0; c = next(bytes)) {
      text.append(c);
    }
    return text.toString();
  }

  /** Appends the text, unless that would take the output past a length. */
  boolean appendTo(StringBuilder out, int maxLength) {
    int start = out.length();
    for (char c = next(record); c != 0; c = next(record)) {
      if (c != '%') {
        out.append(c);
      } else if (!convert(out, maxLength - out.length())) {
        out.setLength(start);
        return false;
      }
    }
    return true;
  }

  private boolean convert(StringBuilder out, int room) {
    StringBuilder written = new StringBuilder("%");
    if (arguments >= MAX_ARGUMENTS) {
      out.append(written.append(string(record)).toString().replace("%%", "%"));
      record.position(record.limit());
      return true;
    }
    Conversion conversion = new Conversion();
    for (char c = next(record); c != 0; c = next(record)) {
      written.append(c);
      if (c == '*') {
        conversion.takeStar((int) argument(Integer.BYTES));
      } else if (!conversion.take(c)) {
        if (conversion.leastLength(c) > room) {
          return false;
        }
        out.append(format(conversion, c, written));
        return true;
      }
    }
    out.append(written);
    return true;
  }

  private CharSequence format(Conversion conversion, char letter, CharSequence written) {
    int bytes = conversion.argumentBytes(letter);
    long bits = bytes == 0 ? 0 : argument(bytes);
    return switch (letter) {
      case 'd', 'i', 'o', 'u', 'x', 'X' -> conversion.integer(letter, bits);
      case 'a', 'A', 'e', 'E', 'f', 'F', 'g', 'G' -> conversion.floating(letter, bits);
      case 'c' -> conversion.text(String.valueOf((char) (bits & 0xFF)));
      case 'p' -> conversion.pointer(bits);
      case 's' -> {
        String text = string(record);
        yield conversion.text(bits == 0 ? "(null)" : text);
      }
      case '%' -> written.length() == 2 ? "%" : written;
      default -> written;
    };
  }

  private long argument(int bytes) {
    arguments++;
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (long) next(record) << (8 * i);
    }
    return value;
  }

  private static char next(ByteBuffer bytes) {
    return bytes.hasRemaining() ? (char) (bytes.get() & 0xFF) : 0;
  }
}
