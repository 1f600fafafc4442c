package dev.caraway.translator;

import java.util.List;

/** Input that cannot be translated. Any other exception from the translator is our own bug. */
public final class TranslationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why the input was refused. */
  public enum Reason {
    /** The input is malformed. */
    COMPILE_ERROR,
    /** The input is valid, but uses something that cannot be run exactly. */
    UNSUPPORTED,
    /** The input is past a stated limit. */
    TOO_LARGE,
    /** Compiling took too long. */
    TIME_LIMIT
  }

  private final Reason reason;
  private final List<Diagnostic> diagnostics;

  public TranslationException(Reason reason, String message, List<Diagnostic> diagnostics) {
    super(message);
    this.reason = reason;
    this.diagnostics = List.copyOf(diagnostics);
  }

  public static TranslationException malformed(Position position, String message) {
    return at(Reason.COMPILE_ERROR, position, message);
  }

  public static TranslationException unsupported(Position position, String message) {
    return at(Reason.UNSUPPORTED, position, message);
  }

  public static TranslationException tooLarge(Position position, String message) {
    return at(Reason.TOO_LARGE, position, message);
  }

  private static TranslationException at(Reason reason, Position position, String message) {
    Diagnostic diagnostic = new Diagnostic(position, message);
    return new TranslationException(reason, diagnostic.toString(), List.of(diagnostic));
  }

  public Reason reason() {
    return reason;
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
