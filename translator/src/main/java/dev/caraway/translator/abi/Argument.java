package dev.caraway.translator.abi;

import org.jspecify.annotations.Nullable;

/** One argument of a generated kernel: what the host must pass there. */
public record Argument(Kind kind, @Nullable Anchor anchor, int index, int size) {
  /** How OpenCL takes an argument. */
  public enum Form {
    /** An integer of the argument's size. */
    BYTES,
    UINT,
    ULONG,
    /** One of the driver's objects. A buffer that does not exist may be any valid one. */
    BUFFER,
    LOCAL
  }

  /** What an argument holds. */
  public enum Kind {
    /** By value: {@code size} bytes at offset {@code index} of the launch's parameters. */
    PARAMETER(Form.BYTES),
    /** By value: {@code size} bytes at offset {@code index} of the module's data, in a constant. */
    CONSTANT(Form.BYTES),
    /** The slab that the anchor points into. */
    ANCHOR_SLAB(Form.BUFFER),
    /** Where in that slab it points; 0 if it points at no allocation. */
    ANCHOR_OFFSET(Form.ULONG),
    /** The anchor as a CUDA pointer. */
    ANCHOR_POINTER(Form.ULONG),
    /** The size of the anchor's whole allocation; 0 if there is none. */
    ANCHOR_SIZE(Form.ULONG),
    /** Slab number {@code index}. */
    SLAB(Form.BUFFER),
    /** The allocation table. */
    TABLE(Form.BUFFER),
    /** The table's number of entries. The last is unused. */
    TABLE_LENGTH(Form.UINT),
    /** The words of {@link Status}. */
    STATUS(Form.BUFFER),
    /** {@link #SCRATCH_STRIDE} bytes for each block of the wave, of any content. */
    SCRATCH(Form.BUFFER),
    /** {@link KernelProgram#scratchBytesPerBlock}. */
    SCRATCH_STRIDE(Form.ULONG),
    /** Local memory of {@link KernelProgram#localBytes}. */
    LOCAL_MEMORY(Form.LOCAL),
    /** The launch's dynamic shared memory in bytes. */
    SHARED_BYTES(Form.UINT),
    /**
     * The grid's extent on axis {@code index}. Under {@code COMPILES_AT_LAUNCH}, 0 on axis 0 makes
     * the kernel return before it touches any buffer but the status.
     */
    GRID(Form.UINT),
    /** The block's extent on axis {@code index}. */
    BLOCK(Form.UINT),
    /** The wave's first block on axis {@code index}. */
    FIRST_BLOCK(Form.UINT),
    /** Any number below 2^31, which a fault reports in {@link Status#STEP}. */
    STEP(Form.UINT),
    /** 0, or 1 when the wave is launched again after {@link Status#SUSPENDED}. */
    RESUME(Form.UINT),
    /** How many blocks' scratch comes before the wave's. */
    SCRATCH_SKIP(Form.UINT),
    /** Which of the words at {@link Status#FINISHED} counts the wave's work-items. */
    COUNTER(Form.UINT),
    /** 1 if the grid may synchronise, and otherwise 0. */
    COOPERATIVE(Form.UINT),
    /** 0, or 1 when the grid is launched again after {@link Status#AT_GRID_SYNC}. */
    PAST_GRID_SYNC(Form.UINT),
    /** {@link #GRID_STATE_STRIDE} bytes for each block of a cooperative launch's grid. */
    GRID_STATE(Form.BUFFER),
    /** {@link GridState#bytesPerBlock}. */
    GRID_STATE_STRIDE(Form.ULONG),
    /** The memory of the {@link TermQueues}. */
    TERM_QUEUES(Form.BUFFER),
    /** How many entries each of those queues has room for, at least 1. */
    TERM_DEPTH(Form.UINT),
    /**
     * An image of {@code size} axes, with the texels of the texture whose object is at offset
     * {@code index} of the parameters. Any image of that type will do if {@link #IMAGE_FORMAT} is
     * 0.
     */
    IMAGE(Form.BUFFER),
    /** The sampler of that texture. */
    SAMPLER(Form.BUFFER),
    /** The format in that texture's {@link TextureDescriptor}, or 0 if no image stands for it. */
    IMAGE_FORMAT(Form.UINT);

    private final Form form;

    Kind(Form form) {
      this.form = form;
    }

    public Form form() {
      return form;
    }
  }

  /** The argument of another kind about the same thing. */
  public Argument as(Kind other) {
    return new Argument(other, anchor, index, size);
  }

  public static Argument of(Kind kind) {
    return new Argument(kind, null, 0, 0);
  }

  public static Argument of(Kind kind, int index) {
    return new Argument(kind, null, index, 0);
  }

  public static Argument of(Kind kind, Anchor anchor) {
    return new Argument(kind, anchor, 0, 0);
  }
}
