package dev.caraway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the parts of a {@code multipart/form-data} reply, as views of its bytes. */
final class MultipartReader {
  private static final Pattern BOUNDARY = Pattern.compile("boundary=\"?([^\";]+)");
  private static final Pattern NAME = Pattern.compile("(?i);\\s*name=\"([^\"]*)\"");
  private static final byte[] BLANK_LINE = "\r\n\r\n".getBytes(US_ASCII);

  private MultipartReader() {}

  static Map<String, ByteBuffer> read(String contentType, byte[] body) {
    String boundary = group(BOUNDARY, contentType);
    byte[] opening = ("--" + boundary).getBytes(US_ASCII);
    byte[] delimiter = ("\r\n--" + boundary).getBytes(US_ASCII);
    Map<String, ByteBuffer> parts = new HashMap<>();
    int position = find(body, opening, 0) + opening.length;
    while (position >= body.length || body[position] != '-') {
      int start = find(body, BLANK_LINE, position) + BLANK_LINE.length;
      int end = find(body, delimiter, start);
      String headers = new String(body, position, start - position, UTF_8);
      parts.put(group(NAME, headers), ByteBuffer.wrap(body, start, end - start));
      position = end + delimiter.length;
    }
    return parts;
  }

  private static String group(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.find()) {
      throw CarawayException.badReply("its multipart headers are malformed", null);
    }
    return matcher.group(1);
  }

  /** Horspool's search, which reads about one byte of content in each delimiter's length. */
  private static int find(byte[] body, byte[] wanted, int from) {
    int last = wanted.length - 1;
    int[] skips = new int[256];
    Arrays.fill(skips, wanted.length);
    for (int i = 0; i < last; i++) {
      skips[wanted[i] & 0xff] = last - i;
    }
    for (long at = from; at + last < body.length; at += skips[body[(int) at + last] & 0xff]) {
      int start = (int) at;
      if (body[start + last] == wanted[last]
          && Arrays.equals(body, start, start + last, wanted, 0, last)) {
        return start;
      }
    }
    throw CarawayException.badReply("its multipart body is cut short", null);
  }
}
