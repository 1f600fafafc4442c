package dev.caraway.server.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.server.CarawayServer;
import dev.caraway.server.testing.Api;
import dev.caraway.server.testing.Servers;
import dev.caraway.server.testing.SharedServer;
import dev.caraway.server.testing.SharedToolkit;
import dev.caraway.testing.Slow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a program is told, and what becomes of its session, when something goes wrong. */
@Slow
class ProgramFailuresTest {
  private static final String KEY = SharedServer.newKey();
  private static final Api API = SharedServer.withoutKey().withKey(KEY);

  @TempDir static Path folder;

  @BeforeAll
  static void build() throws Exception {
    Files.copy(
        Path.of("src/test/resources/whole-programs/failures.cu"), folder.resolve("failures.cu"));
    SharedToolkit.output(folder, "nvcc failures.cu -o failures");
  }

  private static ProcessBuilder program(String arguments, String... variables) throws IOException {
    ProcessBuilder script = SharedToolkit.script(folder, "exec ./failures " + arguments);
    script.environment().put("CARAWAY_KEY", KEY);
    for (int i = 0; i < variables.length; i += 2) {
      script.environment().put(variables[i], variables[i + 1]);
    }
    return script;
  }

  private static void expect(ProcessBuilder program, String printed, String... explained)
      throws Exception {
    SharedToolkit.Outcome outcome = SharedToolkit.run(program);
    assertThat(outcome.out()).as(outcome.err()).isEqualTo(printed + "\n");
    assertThat(explained).allSatisfy(words -> assertThat(outcome.err()).containsOnlyOnce(words));
  }

  private static List<String> sessions() {
    return API.get("/v1/sessions").json().path("sessions").findValuesAsText("id");
  }

  @AfterEach
  void leavesNoSession() throws InterruptedException {
    Servers.eventually("the session ends", () -> sessions().isEmpty());
  }

  @Test
  void aFaultNamesItsLineAndThread() throws Exception {
    expect(program("fault"), "cudaErrorIllegalAddress", "failures.cu:5", "thread (1, 0, 0)");
  }

  @Test
  void aCallThatWeLackIsNamedOnce() throws Exception {
    expect(
        program("unsupported"),
        "cudaErrorNotSupported\ncudaErrorNotSupported\ncudaSuccess",
        "cudaIpcGetMemHandle is not supported");
  }

  @Test
  void aBinaryWithoutPtxSaysHowToRebuild() throws Exception {
    Files.copy(
        Path.of("../translator/src/test/resources/dev/caraway/translator/image/machine.fatbin"),
        folder.resolve("machine.fatbin"));
    expect(
        program("image machine.fatbin"), "cudaErrorNoKernelImageForDevice\ncudaSuccess", "no PTX");
  }

  @Test
  void twoVersionsOfTheLibrariesAreRefused() throws Exception {
    Files.writeString(
        folder.resolve("mixed.c"),
        """
        #include <cublas_v2.h>
        #include <stdio.h>
        int main(void) {
          void *memory;
          cublasHandle_t handle;
          float sum;
          printf("%d\\n", cudaMalloc(&memory, 4) ? -1
                         : cublasCreate(&handle) || cublasSasum(handle, 1, memory, 1, &sum));
        }
        """);
    // Under another name for its state, the static runtime is as an older one would be.
    String script =
        """
        cp "$(dirname "$NVCC")/../lib64/libcudart_static.a" .
        state=$(nm libcudart_static.a | grep -om1 'caraway_process_[0-9a-f]\\{8,\\}')
        objcopy --redefine-sym "$state=caraway_process_old" libcudart_static.a
        nvcc mixed.c libcudart_static.a -cudart none -lcublas -o mixed
        ./mixed
        """;
    expect(SharedToolkit.script(folder, script), "1", "two versions");
  }

  @Test
  void anotherDriverOnTheLibraryPathIsNotLoaded() throws Exception {
    String script =
        """
        mkdir other
        echo 'int cuInit(unsigned flags) { return 999; }' | cc -shared -x c - -o other/libcuda.so.1
        echo '#include <cuda.h>
        #include <stdio.h>
        int main(void) { puts(cuInit(0) ? "theirs" : "ours"); }' > init.c
        nvcc init.c -lcuda -o init
        LD_LIBRARY_PATH=$PWD/other ./init
        """;
    expect(SharedToolkit.script(folder, script), "ours");
  }

  @Test
  void aProgramOnTheServersHostSharesMemoryThatHasNoName() throws Exception {
    Process process = program("pause").start();
    try {
      assertThat(process.inputReader().readLine()).isEqualTo("cudaSuccess");
      assertThat(Files.readString(Path.of("/proc/" + process.pid() + "/maps")))
          .containsPattern("/dev/shm/caraway-[0-9]+ \\(deleted\\)");
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void aWrongKeyOrAddressSaysWhatToSet() throws Exception {
    String none = "cudaErrorNoDevice";
    expect(program("-", "CARAWAY_KEY", "wrong"), none, "does not know that key", "CARAWAY_KEY");
    expect(program("-", "CARAWAY_KEY", ""), none, "needs a key");
    expect(program("-", "CARAWAY_KEY", KEY + "\r\nX: y"), none, "CARAWAY_KEY must be one word");
    expect(program("-", "CARAWAY_SERVER", "localhost"), none, "must be a URL");
    expect(program("-", "CUDA_VISIBLE_DEVICES", "1,0"), none);
    try (Socket unheard = new Socket()) {
      unheard.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String url = "http://127.0.0.1:" + unheard.getLocalPort();
      expect(program("-", "CARAWAY_SERVER", url), none, url, "caraway serve", "caraway exec");
    }
  }

  @Test
  void variablesMayEndAsLinesOfAFileDo() throws Exception {
    expect(
        program("-", "CARAWAY_KEY", KEY + "\r", "CARAWAY_SERVER", API.uri() + "/\r"),
        "cudaSuccess");
  }

  @Test
  void aKilledProgramFreesItsSession() throws Exception {
    Process process = program("endless").start();
    try {
      assertThat(process.inputReader().readLine()).isEqualTo("cudaSuccess");
      assertThat(sessions()).hasSize(1);
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void aLostSessionIsExplained() throws Exception {
    Process process = program("pause").start();
    try {
      assertThat(process.inputReader().readLine()).isEqualTo("cudaSuccess");
      API.delete("/v1/sessions/" + sessions().get(0)).expect(204);
      process.getOutputStream().close();
      assertThat(process.inputReader().readLine()).isEqualTo("cudaErrorDevicesUnavailable");
      assertThat(process.errorReader().readLine()).contains("Run the program again");
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void tlsChecksTheCertificateAndAnIdleProgramKeepsItsSession() throws Exception {
    SharedToolkit.output(
        folder,
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
            + " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out chain.pem");
    try (CarawayServer server =
        Servers.startWarm(
            folder.resolve("data"),
            "--tls-cert=" + folder.resolve("chain.pem"),
            "--tls-key=" + folder.resolve("key.pem"),
            "--default-idle=1s")) {
      String url = server.uri().toString();
      String otherName = url.replace("127.0.0.1", "localhost");
      String none = "cudaErrorNoDevice";
      expect(program("-", "CARAWAY_SERVER", url), none, "self-signed", "SSL_CERT_FILE");
      expect(
          program("-", "CARAWAY_SERVER", otherName, "SSL_CERT_FILE", "chain.pem"),
          none,
          "mismatch");
      ProcessBuilder idle = program("", "CARAWAY_SERVER", url, "SSL_CERT_FILE", "chain.pem");
      expect(idle.command("sh", "-c", "sleep 6 | ./failures pause"), "cudaSuccess\ncudaSuccess");
    }
  }
}
