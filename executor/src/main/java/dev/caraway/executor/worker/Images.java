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
import java.util.Optional;
import java.util.Set;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jocl.cl_sampler;
import org.jspecify.annotations.Nullable;

/**
 * Copies of textures as the device's own images. A copy is made anew when a launch wants it and its
 * texels may have changed. A kernel samples in software whatever gets none.
 */
final class Images {
  private static final int DESCRIPTOR_BYTES =
      TextureDescriptor.LEVELS_AT + TextureDescriptor.LEVEL_BYTES;

  /** Each change of memory looks through all that is kept. */
  private static final int MAX_KEPT = 64;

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

  private static final class Copy {
    /** Null if the driver has no such image. */
    final @Nullable cl_mem image;

    int allocation;
    boolean isCurrent;
    long lastLaunch;

    Copy(@Nullable cl_mem image) {
      this.image = image;
    }
  }

  Images(OpenDevice device, Slabs slabs) {
    this.device = device;
    this.slabs = slabs;
  }

  /**
   * Gets a texture ready for a launch. It waits for the device if it must read the descriptor.
   *
   * @param launch a number that no earlier launch had
   * @param room the most bytes that all copies may take
   */
  Binding bind(long object, int axes, long launch, long room) {
    ByteBuffer descriptor = descriptorAt(object);
    Optional<ImageShape> shape =
        Optional.ofNullable(descriptor).flatMap(ImageShape::of).filter(one -> one.axes() == axes);
    Optional<ImageShape.Sampling> sampling =
        descriptor == null ? Optional.empty() : shape.flatMap(one -> one.samplingOf(descriptor));
    cl_mem image = sampling.isEmpty() ? null : currentCopy(shape.orElseThrow(), launch, room);
    return image == null
        ? new Binding(
            placeholders.computeIfAbsent(axes, unused -> create(ImageShape.least(axes))),
            samplerFor(ANY_SAMPLING),
            0)
        : new Binding(image, samplerFor(sampling.orElseThrow()), shape.orElseThrow().format());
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
    for (Copy copy : copies.values()) {
      copy.isCurrent &= copy.allocation != allocationOf(pointer);
    }
  }

  void kernelMayChangeAnything() {
    copies.values().forEach(copy -> copy.isCurrent = false);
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

  private @Nullable cl_mem currentCopy(ImageShape shape, long launch, long room) {
    if (!shape.fitsIn(bytesAt(shape.texels()))) {
      return null;
    }
    Copy copy = copies.get(shape);
    try {
      if (copy == null) {
        if (!makeRoom(footprint(shape), launch, room)) {
          return null;
        }
        copy = new Copy(create(shape));
        copies.put(shape, copy);
      }
      if (copy.image != null && !copy.isCurrent) {
        fill(copy.image, shape);
        copy.allocation = allocationOf(shape.texels());
        copy.isCurrent = true;
      }
    } catch (CLException refusal) {
      if (!REFUSALS.contains(refusal.getStatus())) {
        throw refusal;
      }
      if (copy != null) {
        release(copy);
      }
      copy = new Copy(null);
      copies.put(shape, copy);
    }
    copy.lastLaunch = launch;
    return copy.image;
  }

  /** Rows with gaps are packed in a buffer on their way. */
  private static long footprint(ImageShape shape) {
    return shape.bytes() * (shape.pitch() == shape.rowBytes() ? 1 : 2);
  }

  /** Drops the copies that were used longest ago, except those of this launch. */
  private boolean makeRoom(long bytes, long launch, long room) {
    long held = copies.keySet().stream().mapToLong(Images::footprint).sum();
    Iterator<Map.Entry<ImageShape, Copy>> oldest = copies.entrySet().iterator();
    while (bytes <= room && (held + bytes > room || copies.size() >= MAX_KEPT)) {
      Map.Entry<ImageShape, Copy> entry = oldest.next();
      if (entry.getValue().lastLaunch == launch) {
        return false;
      }
      held -= footprint(entry.getKey());
      release(entry.getValue());
      oldest.remove();
    }
    return bytes <= room;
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
