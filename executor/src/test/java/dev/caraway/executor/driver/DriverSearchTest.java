package dev.caraway.executor.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriverSearchTest {
  @TempDir Path root;

  private Path file(String name, String content) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.writeString(root.resolve(name), content);
  }

  private List<Driver> find(
      OperatingSystem system, Map<String, String> environment, Path... named) {
    return new DriverSearch(system, environment, root).find(List.of(named)).drivers();
  }

  @Test
  void linuxTakesEachIcdFileAndLibrariesThatHaveNone() throws IOException {
    file("etc/OpenCL/vendors/a.icd", "libPVROCL.so.1\r\n");
    file("etc/OpenCL/vendors/empty.icd", "");
    file("usr/lib/libPVROCL.so", "");
    file("usr/lib/libMali.so", "");
    Path mali = file("usr/lib/aarch64-linux-gnu/libmali.so.1", "");
    DriverSearch.Result found =
        new DriverSearch(OperatingSystem.LINUX, Map.of(), root).find(List.of());
    assertThat(found.drivers())
        .extracting(Driver::library)
        .containsExactly("libPVROCL.so.1", mali.toString());
    assertThat(found.problems()).singleElement().asString().contains("empty.icd");
  }

  @Test
  void linuxHonoursTheLoadersVariables() throws IOException {
    file("etc/OpenCL/vendors/a.icd", "liba.so");
    file("etc/OpenCL/vendors/b.icd", "libb.so");
    Path folder = file("other/c.icd", "libc.so").getParent();
    assertThat(find(OperatingSystem.LINUX, Map.of("OCL_ICD_VENDORS", "b.icd")))
        .extracting(Driver::library)
        .containsExactly("libb.so");
    assertThat(
            find(
                OperatingSystem.LINUX,
                Map.of("OCL_ICD_VENDORS", folder.toString(), "OCL_ICD_FILENAMES", "x.so:y.so")))
        .extracting(Driver::library)
        .containsExactly("x.so", "y.so", "libc.so");
  }

  @Test
  void namedDriversReplaceTheSearch() throws IOException {
    file("etc/OpenCL/vendors/a.icd", "liba.so");
    Path library = file("opt/vendor.lib", "");
    for (OperatingSystem system : List.of(OperatingSystem.LINUX, OperatingSystem.WINDOWS)) {
      assertThat(find(system, Map.of(), library))
          .containsExactly(new Driver(library.toString(), Driver.Access.LOADER, "--driver"));
    }
  }

  @ParameterizedTest
  @CsvSource({"LINUX, libOpenCL.so.1", "MACOS, OpenCL.framework", "WINDOWS, OpenCL.dll"})
  void theSystemsOwnLoaderIsTheLastResort(OperatingSystem system, String library) {
    assertThat(find(system, Map.of()))
        .singleElement()
        .extracting(Driver::library, Driver::access)
        .containsExactly(library, Driver.Access.SYSTEM);
  }
}
