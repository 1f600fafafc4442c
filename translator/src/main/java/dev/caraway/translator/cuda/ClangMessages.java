package dev.caraway.translator.cuda;

import dev.caraway.translator.Diagnostic;
import dev.caraway.translator.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Clang's standard error, as diagnostics that point into the user's files. */
final class ClangMessages {
  private static final int MAX_DIAGNOSTICS = 100;
  private static final int MAX_LINE_LENGTH = 2000;
  private static final Pattern MESSAGE =
      Pattern.compile("(?:(.+?):(\\d{1,9}):(\\d{1,9}): )?(fatal error|error|warning|note): (.*)");
  private static final Pattern INCLUDED_FROM =
      Pattern.compile("In file included from (.+):(\\d{1,9}):");
  private static final Pattern VIRTUAL_FOLDER =
      Pattern.compile("/caraway/(upload|include|system/\\d+|library/\\d+)/+(\\./)*");

  private final Upload upload;
  private final List<Message> messages = new ArrayList<>();
  private @Nullable Position lastInclude;

  /** An error or warning, with the notes that follow it. */
  private record Message(
      boolean isError, Diagnostic main, @Nullable Position include, List<Diagnostic> notes) {}

  ClangMessages(String text, Upload upload) {
    this.upload = upload;
    text.lines().map(ClangMessages::shorten).forEach(this::read);
  }

  List<Diagnostic> errors() {
    return select(true);
  }

  List<Diagnostic> warnings() {
    return select(false);
  }

  /** The errors that respelling the source can avoid, by their place in the upload. */
  Map<Position, Rewrite> rewrites() {
    Map<Position, Rewrite> rewrites = new HashMap<>();
    for (Message message : messages) {
      Diagnostic main = whereWritten(message);
      if (message.isError() && main.file().startsWith(Overlay.UPLOAD)) {
        String name = plain(main.file()).replaceAll("[^/]++/\\.\\./", "");
        Rewrite.forMessage(message.main().message() + message.notes())
            .ifPresent(
                rewrite -> rewrites.put(new Position(name, main.line(), main.column()), rewrite));
      }
    }
    return rewrites;
  }

  /** The text to respell: in a macro its definition, and of two declarations the narrower. */
  private static Diagnostic whereWritten(Message message) {
    if (message.main().message().startsWith("__host__ __device__ function")
        && !message.notes().isEmpty()) {
      return message.notes().get(0);
    }
    return message.notes().stream()
        .takeWhile(note -> note.message().startsWith("expanded from macro"))
        .filter(note -> !isLibrary(note))
        .reduce(message.main(), (outer, inner) -> inner);
  }

  private void read(String line) {
    Matcher include = INCLUDED_FROM.matcher(line);
    Matcher matcher = MESSAGE.matcher(line);
    if (include.matches()) {
      if (include.group(1).startsWith(Overlay.UPLOAD)) {
        lastInclude = new Position(include.group(1), Integer.parseInt(include.group(2)), 1);
      }
    } else if (matcher.matches() && !line.contains("too many errors emitted")) {
      Diagnostic diagnostic = new Diagnostic(position(matcher), matcher.group(5));
      String severity = matcher.group(4);
      if (!severity.equals("note")) {
        messages.add(
            new Message(!severity.equals("warning"), diagnostic, lastInclude, new ArrayList<>()));
      } else if (!messages.isEmpty()) {
        messages.get(messages.size() - 1).notes().add(diagnostic);
      }
    }
  }

  private Position position(Matcher message) {
    if (message.group(1) == null) {
      return upload.start();
    }
    return new Position(
        message.group(1), Integer.parseInt(message.group(2)), Integer.parseInt(message.group(3)));
  }

  private List<Diagnostic> select(boolean errors) {
    return messages.stream()
        .filter(message -> message.isError() == errors)
        .map(this::forUser)
        .distinct()
        .limit(MAX_DIAGNOSTICS)
        .toList();
  }

  /** A message from inside a library is moved to the user's line that led there. */
  private Diagnostic forUser(Message message) {
    Diagnostic main = message.main();
    Position position = positionOf(main);
    String text = Advice.improve(main.message(), upload);
    if (isLibrary(main)) {
      text += " (in " + position + ")";
      position =
          message.notes().stream()
              .filter(note -> !isLibrary(note))
              .map(ClangMessages::positionOf)
              .findFirst()
              .orElse(Objects.requireNonNullElse(message.include(), upload.start()));
    }
    return new Diagnostic(plain(position.file()), position.line(), position.column(), plain(text));
  }

  private static boolean isLibrary(Diagnostic diagnostic) {
    String file = diagnostic.file();
    return file.startsWith("<")
        || (file.startsWith(Overlay.ROOT) && !file.startsWith(Overlay.UPLOAD));
  }

  private static Position positionOf(Diagnostic diagnostic) {
    return new Position(diagnostic.file(), diagnostic.line(), diagnostic.column());
  }

  private static String plain(String text) {
    return VIRTUAL_FOLDER.matcher(text).replaceAll("");
  }

  private static String shorten(String line) {
    return line.length() <= MAX_LINE_LENGTH ? line : line.substring(0, MAX_LINE_LENGTH) + "…";
  }
}
