package dev.caraway.executor.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.executor.driver.Driver;
import dev.caraway.executor.driver.OperatingSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerEnvironmentTest {
  @TempDir Path folder;

  private Map<String, String> prepare(OperatingSystem system, Driver.Access access)
      throws IOException {
    Map<String, String> inherited =
        Map.of("LD_LIBRARY_PATH", "/opt/lib", "OCL_ICD_FILENAMES", "other.so");
    return new WorkerEnvironment(system, inherited, Map.of(), folder)
        .prepare(new Driver("/opt/libgpu.so", access, "a test"), folder);
  }

  @Test
  void theLinuxLoaderSeesOneDriver() throws IOException {
    Map<String, String> variables = prepare(OperatingSystem.LINUX, Driver.Access.LOADER);
    assertThat(Path.of(variables.get("OCL_ICD_VENDORS"), "driver.icd"))
        .hasContent("/opt/libgpu.so");
    assertThat(variables).doesNotContainKey("OCL_ICD_FILENAMES");
  }

  @Test
  void aLibraryCanStandInForTheLoader() throws IOException {
    String[] path =
        prepare(OperatingSystem.LINUX, Driver.Access.DIRECT).get("LD_LIBRARY_PATH").split(":", -1);
    assertThat(Files.readSymbolicLink(Path.of(path[0], "libOpenCL.so.1")))
        .hasToString("/opt/libgpu.so");
    assertThat(path[1]).isEqualTo("/opt/lib");
  }

  @Test
  void theWindowsLoaderIsGivenTheLibrary() throws IOException {
    assertThat(prepare(OperatingSystem.WINDOWS, Driver.Access.LOADER))
        .containsEntry("OCL_ICD_FILENAMES", "/opt/libgpu.so")
        .doesNotContainKey("LD_PRELOAD");
  }
}
