package dev.caraway.executor.worker;

import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.abi.TextureDescriptor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jocl.cl_sampler;
import org.jspecify.annotations.Nullable;

/**
 * Copies of textures as the device's own images. A kernel samples in software whatever gets none.
 *
 * <p>A copy is made where it is likely to pay: for a launch with a thread for every few texels, or
 * for texels that an earlier launch has read as they are. Filtered floats always get one, since
 * software can miss the hardware's last bit, and equal launches should give equal results.
 */
final class Images {
  private static final int DESCRIPTOR_BYTES =
      TextureDescriptor.LEVELS_AT + TextureDescriptor.LEVEL_BYTES;

  /** Each change of memory looks through all that is kept. */
  private static final int MAX_KEPT = 64;

  private static final int TEXELS_PER_THREAD = 4;

  private static final ImageShape.Sampling ANY_SAMPLING =
      new ImageShape.Sampling(false, CL.CL_ADDRESS_CLAMP_TO_EDGE, CL.CL_FILTER_NEAREST);

  private static final Set<Integer> REFUSALS =
      Set.of(
          CL.CL_IMAGE_FORMAT_NOT_SUPPORTED,
          CL.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          CL.CL_INVALID_IMAGE_DESCRIPTOR,
          CL.CL_INVALID_IMAGE_SIZE,
          CL.CL_MEM_OBJECT_ALLOCATION_FAILURE);

  private final OpenDevice device;
  private final Slabs slabs;
  private final Map<Long, Descriptor> descriptors = new HashMap<>();
  private final Map<ImageShape, Copy> copies = new LinkedHashMap<>(MAX_KEPT, 1, true);
  private final Map<ImageShape.Sampling, cl_sampler> samplers = new HashMap<>();
  private final Map<Integer, cl_mem> placeholders = new HashMap<>();
  private final List<cl_event> events = new ArrayList<>();

  /** What a kernel is given for a texture. A format of 0 tells it not to use the other two. */
  record Binding(cl_mem image, cl_sampler sampler, int format) {}

  private record Descriptor(int allocation, ByteBuffer bytes) {}

  /**
   * The launch that wants a texture.
   *
   * @param number one that no earlier launch had
   * @param room the most bytes that all copies may take
   */
  record Use(long number, double threads, long room) {}

  private enum State {
    /** The texels have changed since a launch last read them. */
    CHANGED,
    /** A launch has read them in software. */
    READ,
    COPIED
  }

  private static final class Copy {
    @Nullable cl_mem image;
    State state = State.CHANGED;
    boolean isRefused;
    int allocation;
    long lastUse;
  }

  Images(OpenDevice device, Slabs slabs) {
    this.device = device;
    this.slabs = slabs;
  }

  /** Gets a texture ready for a launch. It waits for the device if it must read the descriptor. */
  Binding bind(long object, int axes, Use use) {
    ByteBuffer descriptor = descriptorAt(object);
    Binding binding = descriptor == null ? null : bindCopy(descriptor, axes, use);
    if (binding != null) {
      return binding;
    }
    cl_mem placeholder =
        placeholders.computeIfAbsent(axes, unused -> create(ImageShape.least(axes)));
    return new Binding(placeholder, samplerFor(ANY_SAMPLING), 0);
  }

  private @Nullable Binding bindCopy(ByteBuffer descriptor, int axes, Use use) {
    ImageShape shape = ImageShape.of(descriptor).orElse(null);
    if (shape == null || shape.axes() != axes) {
      return null;
    }
    ImageShape.Sampling sampling = shape.samplingOf(descriptor).orElse(null);
    if (sampling == null) {
      return null;
    }
    cl_mem image = imageOf(shape, sampling, use);
    return image == null ? null : new Binding(image, samplerFor(sampling), shape.format());
  }

  /** Notes that the host is about to change or free a pointer's allocation. */
  void mayChange(long pointer) {
    if (!descriptors.isEmpty()) {
      int allocation = allocationOf(pointer);
      descriptors.values().removeIf(descriptor -> descriptor.allocation == allocation);
    }
    kernelMayChange(pointer);
  }

  /** The same for a kernel, which has no business with descriptors. */
  void kernelMayChange(long pointer) {
    int allocation = allocationOf(pointer);
    for (Copy copy : copies.values()) {
      copy.state = copy.allocation == allocation ? State.CHANGED : copy.state;
    }
  }

  void kernelMayChangeAnything() {
    copies.values().forEach(copy -> copy.state = State.CHANGED);
  }

  /** Hands over the events of the copies that have been queued since the last call. */
  List<cl_event> takeEvents() {
    List<cl_event> taken = List.copyOf(events);
    events.clear();
    return taken;
  }

  boolean isEmpty() {
    return copies.isEmpty();
  }

  void drop() {
    copies.values().forEach(Images::release);
    copies.clear();
  }

  private int allocationOf(long pointer) {
    return Pointers.allocation(slabs.underlying(pointer));
  }

  /** The bytes from a pointer to the end of its allocation. */
  private long bytesAt(long pointer) {
    Slabs.Allocation allocation = slabs.find(pointer);
    long offset = Pointers.offset(pointer);
    return allocation == null || offset < 0 ? 0 : allocation.bytes() - offset;
  }

  private @Nullable ByteBuffer descriptorAt(long object) {
    if (bytesAt(object) < DESCRIPTOR_BYTES) {
      return null;
    } else if (descriptors.size() == MAX_KEPT && !descriptors.containsKey(object)) {
      descriptors.clear();
    }
    Slabs.Allocation at = slabs.get(object);
    return descriptors.computeIfAbsent(
            object,
            unused ->
                new Descriptor(
                    allocationOf(object),
                    device.read(at.buffer(), at.offsetOf(object), DESCRIPTOR_BYTES)))
        .bytes;
  }

  private @Nullable cl_mem imageOf(ImageShape shape, ImageShape.Sampling sampling, Use use) {
    if (!shape.fitsIn(bytesAt(shape.texels()))
        || (!copies.containsKey(shape) && !makeRoom(footprint(shape), use))) {
      return null;
    }
    Copy copy = copies.computeIfAbsent(shape, unused -> new Copy());
    copy.allocation = allocationOf(shape.texels());
    copy.lastUse = use.number;
    boolean wanted =
        copy.state == State.READ
            || use.threads * TEXELS_PER_THREAD >= (double) shape.width() * shape.rows()
            || (shape.holdsFloats() && sampling.filter() == CL.CL_FILTER_LINEAR);
    if (copy.state != State.COPIED) {
      copy.state = wanted && !copy.isRefused && update(copy, shape) ? State.COPIED : State.READ;
    }
    return copy.state == State.COPIED ? copy.image : null;
  }

  /** Returns false if the driver has no such image, or no room for it. */
  private boolean update(Copy copy, ImageShape shape) {
    try {
      if (copy.image == null) {
        copy.image = create(shape);
      }
      fill(copy.image, shape);
    } catch (CLException refusal) {
      if (!REFUSALS.contains(refusal.getStatus())) {
        throw refusal;
      }
      copy.isRefused = true;
    }
    return !copy.isRefused;
  }

  /** Rows with gaps are packed in a buffer on their way. */
  private static long footprint(ImageShape shape) {
    return shape.bytes() * (shape.pitch() == shape.rowBytes() ? 1 : 2);
  }

  /** Drops the copies that were used longest ago, except those of this launch. */
  private boolean makeRoom(long bytes, Use use) {
    long held = copies.keySet().stream().mapToLong(Images::footprint).sum();
    Iterator<Map.Entry<ImageShape, Copy>> oldest = copies.entrySet().iterator();
    while (bytes <= use.room && (held + bytes > use.room || copies.size() >= MAX_KEPT)) {
      Map.Entry<ImageShape, Copy> entry = oldest.next();
      if (entry.getValue().lastUse == use.number) {
        return false;
      }
      held -= footprint(entry.getKey());
      release(entry.getValue());
      oldest.remove();
    }
    return bytes <= use.room;
  }

  private static void release(Copy copy) {
    if (copy.image != null) {
      CL.clReleaseMemObject(copy.image);
    }
  }

  private cl_mem create(ImageShape shape) {
    return CL.clCreateImage(
        device.context, CL.CL_MEM_READ_ONLY, shape.imageFormat(), shape.imageExtent(), null, null);
  }

  private void fill(cl_mem image, ImageShape shape) {
    Slabs.Allocation from = slabs.get(shape.texels());
    long offset = from.offsetOf(shape.texels());
    if (shape.pitch() == shape.rowBytes()) {
      fill(image, shape, from.buffer(), offset);
      return;
    }
    cl_mem packed =
        CL.clCreateBuffer(device.context, CL.CL_MEM_READ_WRITE, shape.bytes(), null, null);
    cl_event event = new cl_event();
    try {
      CL.clEnqueueCopyBufferRect(
          device.queue,
          from.buffer(),
          packed,
          new long[] {offset % shape.pitch(), offset / shape.pitch(), 0},
          new long[3],
          new long[] {shape.rowBytes(), shape.rows(), 1},
          shape.pitch(),
          0,
          shape.rowBytes(),
          0,
          0,
          null,
          event);
      events.add(event);
      fill(image, shape, packed, 0);
    } finally {
      CL.clReleaseMemObject(packed);
    }
  }

  private void fill(cl_mem image, ImageShape shape, cl_mem buffer, long offset) {
    long[] region = {shape.width(), shape.height(), shape.depth()};
    cl_event event = new cl_event();
    CL.clEnqueueCopyBufferToImage(
        device.queue, buffer, image, offset, new long[3], region, 0, null, event);
    events.add(event);
  }

  @SuppressWarnings("deprecation") // Its replacement needs OpenCL 2.0.
  private cl_sampler samplerFor(ImageShape.Sampling sampling) {
    return samplers.computeIfAbsent(
        sampling,
        how ->
            CL.clCreateSampler(
                device.context, how.normalized(), how.addressing(), how.filter(), null));
  }
}
