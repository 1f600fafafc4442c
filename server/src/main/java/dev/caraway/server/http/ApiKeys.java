package dev.caraway.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caraway.server.support.Hashes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The keys of a file with one {@code TENANT KEY} a line. Only their hashes are kept. */
public final class ApiKeys {
  private static final Logger LOG = LoggerFactory.getLogger(ApiKeys.class);
  private static final Pattern LINE = Pattern.compile("([!-~]{1,128})\\s+([!-~]+)(?:\\s+#.*)?");
  private static final int STRONG_KEY_LENGTH = 16;

  private final Path file;
  private volatile List<Entry> entries = List.of();
  private String lastSeen = "";

  private record Entry(String tenant, ByteBuffer hash) {}

  /** Throws if the file cannot be read, is malformed or holds no key. */
  public ApiKeys(Path file) throws IOException {
    this.file = file;
    load();
    if (entries.isEmpty()) {
      throw new IOException(file + " holds no keys. Write one 'TENANT KEY' a line.");
    }
  }

  /** Takes as long whichever key matches, and however much of one does. */
  Optional<String> tenantOf(String key) {
    byte[] hash = hash(key);
    String tenant = null;
    for (Entry entry : entries) {
      if (MessageDigest.isEqual(hash, entry.hash().array())) {
        tenant = entry.tenant();
      }
    }
    return Optional.ofNullable(tenant);
  }

  /** Takes up any change to the file. A bad file is reported once, and the old keys stay. */
  public synchronized void reload() {
    try {
      if (load()) {
        LOG.info("Loaded {} keys from {}", entries.size(), file);
      }
    } catch (IOException failure) {
      LOG.warn("Keeping the previous keys: {}", failure.getMessage());
    }
  }

  private boolean load() throws IOException {
    String text = Files.isReadable(file) ? new String(Files.readAllBytes(file), UTF_8) : null;
    String seen = text == null ? "unreadable" : HexFormat.of().formatHex(hash(text));
    if (seen.equals(lastSeen)) {
      return false;
    }
    lastSeen = seen;
    if (text == null) {
      throw new IOException("Cannot read the keys file " + file + ".");
    }
    entries = parse(text.lines().map(String::strip).toList());
    return true;
  }

  /** Messages give line numbers only, because a malformed line may hold a key. */
  private List<Entry> parse(List<String> lines) throws IOException {
    Map<ByteBuffer, Entry> found = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
        continue;
      }
      String place = file + ":" + (i + 1);
      Matcher line = LINE.matcher(lines.get(i));
      if (!line.matches()) {
        throw new IOException(place + ": expected 'TENANT KEY', both in printable ASCII.");
      }
      Entry entry = new Entry(line.group(1), ByteBuffer.wrap(hash(line.group(2))));
      if (!found.computeIfAbsent(entry.hash(), hash -> entry).equals(entry)) {
        throw new IOException(place + ": another tenant has the same key.");
      }
      if (line.group(2).length() < STRONG_KEY_LENGTH) {
        LOG.warn("{}: a short key can be guessed. Make one with: openssl rand -hex 24", place);
      }
    }
    return List.copyOf(found.values());
  }

  private static byte[] hash(String text) {
    return Hashes.sha256().digest(text.getBytes(UTF_8));
  }
}
