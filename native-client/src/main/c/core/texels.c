#include "core/texels.h"

#include <limits.h>

#include "core/pointer.h"

static size_t texel_bytes(const struct cw_texels *texels) {
  return texels->channels * (size_t)texels->format.x / 8;
}

static cudaError_t in_memory(struct cudaChannelFormatDesc format, struct cudaPitchedPtr rows,
                             unsigned axes, struct cw_texels *texels) {
  *texels = (struct cw_texels){format, .axes = axes, .level_count = 1};
  CW_TRY(cw_format_channels(&format, &texels->channels));
  size_t bytes = texel_bytes(texels);
  if (axes == 0) {
    rows.xsize = rows.pitch / bytes;
    CW_CHECK(rows.xsize <= CW_TEXTURE_TEXELS);
  } else {
    CW_CHECK(rows.xsize - 1 < CW_TEXTURE_EXTENT && rows.ysize - 1 < CW_TEXTURE_EXTENT &&
             rows.pitch >= rows.xsize * bytes && rows.pitch <= INT_MAX && rows.pitch % bytes == 0);
  }
  // As in CUDA, the texture may be larger than its memory. A fetch from beyond that faults.
  uint64_t start = cw_address(rows.ptr);
  struct cw_memory memory;
  CW_TRY(cw_memory_at(start, 0, &memory));
  CW_CHECK((memory.allocation || memory.block) && start % bytes == 0);
  texels->levels[0] = (struct cw_level){start, (uint32_t)rows.xsize, (uint32_t)rows.ysize, 1,
                                        axes ? (uint32_t)rows.pitch : 0};
  return cudaSuccess;
}

static cudaError_t in_arrays(const struct cudaArray *levels, unsigned count, bool mipmapped,
                             struct cw_texels *texels) {
  *texels = (struct cw_texels){
      levels->format, .axes = 1U + (levels->extent.height != 0) + cw_array_is_3d(levels),
      .flags = levels->flags, .mipmapped = mipmapped, .level_count = count};
  for (unsigned i = 0; i < count; i++) {
    struct cudaPitchedPtr rows = cw_array_memory(&levels[i]);
    texels->levels[i] =
        (struct cw_level){cw_address(rows.ptr), (uint32_t)rows.xsize, (uint32_t)rows.ysize,
                          (uint32_t)cw_max(1, levels[i].extent.depth), (uint32_t)rows.pitch};
  }
  return cw_format_channels(&texels->format, &texels->channels);
}

// A view may give texels another format of the same size.
static cudaError_t reinterpret(enum cudaResourceViewFormat format, struct cw_texels *texels) {
  // The enumeration has each of these with 1, 2 and 4 channels.
  static const struct {
    enum cudaChannelFormatKind kind;
    int bits;
  } CHANNELS[] = {{cudaChannelFormatKindUnsigned, 8},  {cudaChannelFormatKindSigned, 8},
                  {cudaChannelFormatKindUnsigned, 16}, {cudaChannelFormatKindSigned, 16},
                  {cudaChannelFormatKindUnsigned, 32}, {cudaChannelFormatKindSigned, 32},
                  {cudaChannelFormatKindFloat, 16},    {cudaChannelFormatKindFloat, 32}};
  if (format == cudaResViewFormatNone) {
    return cudaSuccess;
  }
  unsigned index = (unsigned)format - cudaResViewFormatUnsignedChar1;
  CW_CHECK((unsigned)format <= cudaResViewFormatUnsignedBlockCompressed7);
  CW_REQUIRE(index / 3 < CW_COUNT(CHANNELS), cw_unsupported("A block-compressed resource view"));
  size_t bytes = texel_bytes(texels);
  texels->channels = 1U << index % 3;
  texels->format =
      cw_format_of(CHANNELS[index / 3].kind, CHANNELS[index / 3].bits, texels->channels);
  CW_CHECK(texel_bytes(texels) == bytes);
  return cudaSuccess;
}

static cudaError_t apply_view(const struct cudaResourceViewDesc *view, struct cw_texels *texels) {
  CW_TRY(reinterpret(view->format, texels));
  struct cw_level whole = texels->levels[0];
  bool layered = texels->flags & cudaArrayLayered;
  CW_CHECK(view->width == whole.width && cw_max(1, view->height) == whole.height &&
           cw_max(1, view->depth) == whole.depth);
  CW_CHECK(view->firstMipmapLevel <= view->lastMipmapLevel &&
           view->firstMipmapLevel < texels->level_count);
  CW_CHECK(view->firstLayer <= view->lastLayer && view->lastLayer < (layered ? whole.depth : 1));
  unsigned layers = view->lastLayer - view->firstLayer + 1;
  CW_REQUIRE(!layered || !(texels->flags & cudaArrayCubemap) || layers == whole.depth,
             cw_unsupported("A view of some of a cubemap's layers"));
  texels->level_count =
      cw_min(view->lastMipmapLevel, texels->level_count - 1) + 1 - view->firstMipmapLevel;
  for (unsigned i = 0; i < texels->level_count; i++) {
    struct cw_level level = texels->levels[view->firstMipmapLevel + i];
    level.address += (uint64_t)view->firstLayer * level.height * level.pitch;
    level.depth = layered ? layers : level.depth;
    texels->levels[i] = level;
  }
  return cudaSuccess;
}

cudaError_t cw_texels_of(const struct cudaResourceDesc *resource,
                         const struct cudaResourceViewDesc *view, struct cw_texels *texels) {
  switch (resource->resType) {
    case cudaResourceTypeArray:
      CW_CHECK_HANDLE(resource->res.array.array, CW_ARRAY);
      CW_TRY(in_arrays(resource->res.array.array, 1, false, texels));
      break;
    case cudaResourceTypeMipmappedArray: {
      cudaMipmappedArray_const_t mipmap = resource->res.mipmap.mipmap;
      CW_CHECK_HANDLE(mipmap, CW_MIPMAP);
      CW_TRY(in_arrays(mipmap->levels, mipmap->level_count, true, texels));
      break;
    }
    case cudaResourceTypeLinear:
      CW_CHECK(!view);
      return in_memory(resource->res.linear.desc,
                       (struct cudaPitchedPtr){resource->res.linear.devPtr,
                                               resource->res.linear.sizeInBytes, 0, 1},
                       0, texels);
    case cudaResourceTypePitch2D:
      CW_CHECK(!view);
      return in_memory(
          resource->res.pitch2D.desc,
          (struct cudaPitchedPtr){resource->res.pitch2D.devPtr, resource->res.pitch2D.pitchInBytes,
                                  resource->res.pitch2D.width, resource->res.pitch2D.height},
          2, texels);
    default:
      return cudaErrorInvalidValue;
  }
  return view ? apply_view(view, texels) : cudaSuccess;
}
