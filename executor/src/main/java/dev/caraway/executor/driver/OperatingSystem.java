package dev.caraway.executor.driver;

/** The systems whose ways of finding drivers differ. */
public enum OperatingSystem {
  LINUX,
  MACOS,
  WINDOWS;

  public static OperatingSystem current() {
    String name = System.getProperty("os.name");
    return name.startsWith("Mac") ? MACOS : name.startsWith("Windows") ? WINDOWS : LINUX;
  }
}
