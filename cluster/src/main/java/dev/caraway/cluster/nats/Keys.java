package dev.caraway.cluster.nats;

import dev.caraway.cache.BlobCache;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes keys of any texts, so that a user's dot or wildcard means nothing to NATS. */
public final class Keys {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9-]{1,64}");

  private Keys() {}

  /** Different lists have different keys. Those that differ in a plain last text sort by it. */
  public static String of(String... texts) {
    return Stream.of(texts)
        .map(text -> PLAIN.matcher(text).matches() ? text : "_" + BlobCache.key(text))
        .collect(Collectors.joining("."));
  }
}
