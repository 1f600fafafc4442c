import com.fasterxml.jackson.databind.ObjectMapper;
import dev.caraway.executor.driver.Profiles;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Launch;
import dev.caraway.translator.Target;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.module.DeviceModule;
import dev.caraway.translator.module.Kernel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Reads launches as JSON, and writes the two programs that a device would build for each: at first,
 * and once it has been repeated. The arguments are a folder and, for a board, its profile.
 */
@NullMarked
public final class WritePrograms {
  /** A buffer of some size, or else a word. */
  record Argument(@Nullable Long bytes, int word) {}

  record Request(
      String name,
      String ptx,
      String kernel,
      Dim3 grid,
      Dim3 block,
      int sharedBytes,
      List<Argument> args) {}

  private WritePrograms() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Target target = arguments.length > 1 ? Profiles.target(arguments[1]) : Target.GENERIC_GPU;
    for (Request request : new ObjectMapper().readValue(System.in, Request[].class)) {
      DeviceModule module = DeviceModule.load(Files.readString(Path.of(request.ptx())), "k.ptx");
      KernelSignature signature = module.findKernels(request.kernel()).get(0);
      Kernel kernel = module.bind(signature, target, KernelOptions.DEFAULT);
      Launch launch = launch(request, signature);
      write(folder.resolve(request.name() + ".general.cl"), kernel.program(launch));
      write(
          folder.resolve(request.name() + ".specialised.cl"),
          kernel.specialize(launch, launch).orElseThrow().programs().get(0));
    }
  }

  private static Launch launch(Request request, KernelSignature signature) {
    ByteBuffer values =
        ByteBuffer.allocate(signature.parameterBytes()).order(ByteOrder.LITTLE_ENDIAN);
    Map<Integer, Long> sizes = new HashMap<>();
    for (int i = 0; i < request.args().size(); i++) {
      Argument argument = request.args().get(i);
      int offset = signature.params().get(i).offset();
      if (argument.bytes() == null) {
        values.putInt(offset, argument.word());
      } else {
        sizes.put(Pointers.FIRST_ALLOCATION + i, argument.bytes());
        values.putLong(offset, Pointers.of(Pointers.FIRST_ALLOCATION + i, 0));
      }
    }
    return new Launch(
        request.grid(),
        request.block(),
        request.sharedBytes(),
        values,
        allocation -> sizes.getOrDefault(allocation, 0L));
  }

  private static void write(Path file, KernelProgram program) throws IOException {
    Files.writeString(file, "// " + program.buildOptions() + "\n" + program.source());
  }
}
