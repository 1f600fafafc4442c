package dev.caraway.executor.kernel;

import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * NVIDIA's driver says that every kernel is limited to 256 work-items. The true limit follows from
 * the kernel's registers, which its build log tells if asked.
 */
final class RegisterLimits {
  static final String BUILD_OPTION = "-cl-nv-verbose";

  /** A build that the driver finds in its own cache has no log. */
  static final Map<String, String> BUILD_VARIABLES = Map.of("CUDA_CACHE_DISABLE", "1");

  private static final int WARP = 32;
  private static final int REGISTER_GRANULE = 8;
  private static final int WARP_GRANULE = 4;

  private RegisterLimits() {}

  static OptionalInt workGroupLimit(String buildLog, String entry, int registersPerBlock) {
    Matcher use =
        Pattern.compile(
                "entry function '" + Pattern.quote(entry) + "'.*?Used ([0-9]{1,3}) registers",
                Pattern.DOTALL)
            .matcher(buildLog);
    if (!use.find()) {
      return OptionalInt.empty();
    }
    int registers = Math.max(1, Integer.parseInt(use.group(1)));
    int perWarp = WARP * ((registers + REGISTER_GRANULE - 1) & -REGISTER_GRANULE);
    return OptionalInt.of(WARP * ((registersPerBlock / perWarp) & -WARP_GRANULE));
  }
}
