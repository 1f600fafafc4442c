package dev.caraway.translator.ptx;

/** Parses PTX text. */
public final class PtxParser {
  private PtxParser() {}

  public static PtxModule parse(String text, String fileName) {
    throw new UnsupportedOperationException("PTX parser");
  }
}
