// Layered, cubemap and mipmapped textures. A texel holds 1000 times its level, plus its number in that level, so
// every expected value is exact in a float. An NVIDIA H200 gives them too, but for those of `queries`.
#include <cmath>

#include "arrays.h"

enum Fetch { PLAIN, LOD, GRAD, VOLUME_GRAD, LINES, PLANES, CUBE, CUBES_LOD, CUBE_GRAD, OFFSET, INDEXED, GATHER, QUERY };
struct At { float x, y, z; int layer; float level; float4 a, b; };

template <Fetch F> __global__ void read(float4 *out, cudaTextureObject_t t, At p) {
  float4 &v = *out;
  bool resident = false;
  if (F == PLAIN) v.x = tex2D<float>(t, p.x, p.y, &resident), v.y = resident;
  if (F == LOD) v = tex2DLod<float4>(t, p.x, p.y, p.level);
  if (F == GRAD) v.x = tex2DGrad<float>(t, p.x, p.y, {p.a.x, p.a.y}, {p.b.x, p.b.y});
  if (F == VOLUME_GRAD) tex3DGrad(&v.x, t, p.x, p.y, p.z, p.a, p.b);
  if (F == LINES) v.x = tex1DLayered<float>(t, p.x, p.layer);
  if (F == PLANES) tex2DLayeredLod(&v.x, t, p.x, p.y, p.layer, p.level);
  if (F == CUBE) v.x = texCubemap<float>(t, p.x, p.y, p.z);
  if (F == CUBES_LOD) v.x = texCubemapLayeredLod<float>(t, p.x, p.y, p.z, p.layer, p.level);
  if (F == CUBE_GRAD) v.x = texCubemapGrad<float>(t, p.x, p.y, p.z, p.a, p.b);
#define RESULTS "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w)
  if (F == OFFSET)
    asm("tex.level.a2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6, %7, %7}], %8, {1, -1};"
        : RESULTS : "l"(t), "r"(p.layer), "f"(p.x), "f"(p.y), "f"(p.level));
  if (F == INDEXED)
    asm("tex.level.a2d.v4.f32.s32 {%0, %1, %2, %3}, [%4, {%5, %6, %7, %7}], %8;"
        : RESULTS : "l"(t), "r"(p.layer), "r"((int)p.x), "r"((int)p.y), "r"((int)p.level));
  if (F == GATHER)
    asm("tld4.r.acube.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6, %7, %8}];"
        : RESULTS : "l"(t), "r"(p.layer), "f"(p.x), "f"(p.y), "f"(p.z));
  if (F == QUERY) {
    int4 n;
    asm("txq.level.width.b32 %0, [%4], %5; txq.num_mipmap_levels.b32 %1, [%4];"
        "txq.array_size.b32 %2, [%4]; txq.depth.b32 %3, [%4];"
        : "=r"(n.x), "=r"(n.y), "=r"(n.z), "=r"(n.w) : "l"(t), "r"((int)p.level));
    v = make_float4(n.x, n.y, n.z, n.w);
  }
}

static float4 *out;

template <Fetch F> static float4 sample(const cudaResourceDesc &resource, const cudaTextureDesc &sampling, At at,
                                        const cudaResourceViewDesc *view = nullptr) {
  cudaTextureObject_t texture;
  OK(cudaCreateTextureObject(&texture, &resource, &sampling, view));
  read<F><<<1, 1>>>(out, texture, at);
  float4 result = fetch(out);
  OK(cudaDestroyTextureObject(texture));
  return result;
}

static cudaError_t attempt(const cudaResourceDesc &resource, const cudaTextureDesc &sampling,
                           const cudaResourceViewDesc *view = nullptr) {
  cudaTextureObject_t texture;
  return cudaCreateTextureObject(&texture, &resource, &sampling, view);
}

// With no levels, it is a plain array. `step` is the difference between texels of a level.
static cudaResourceDesc numbered(cudaExtent extent, unsigned flags, unsigned levels = 0, float step = 1) {
  std::vector<float> texels(extent.width * atLeastOne(extent.height) * atLeastOne(extent.depth));
  for (size_t i = 0; i < texels.size(); i++) texels[i] = i * step;
  if (!levels) return arrayOf(texels.data(), extent, flags);
  cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  OK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, extent, levels, flags));
  for (unsigned i = 0; i < levels; i++) {
    cudaArray_t level;
    OK(cudaGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, i));
    copyAll(level, texels.data(), cudaMemcpyHostToDevice);
    for (float &texel : texels) texel += 1000;
  }
  return resource;
}

static cudaTextureDesc sampling(bool linear, bool linearLevels = false, cudaTextureAddressMode mode = cudaAddressModeClamp) {
  cudaTextureDesc made = {{mode, mode, mode}, (cudaTextureFilterMode)linear};
  made.normalizedCoords = 1;
  made.mipmapFilterMode = (cudaTextureFilterMode)linearLevels;
  made.maxMipmapLevelClamp = 99;
  return made;
}

static const cudaTextureDesc POINT = sampling(false), LINEAR = sampling(true), TRILINEAR = sampling(true, true);

// The direction to a place on a face, whose coordinates run from -1 to 1.
static At towards(int face, float s, float t) {
  const At all[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
  return all[face];
}

static void layers() {
  cudaResourceDesc lines = numbered({4, 0, 3}, cudaArrayLayered), planes = numbered({8, 4, 3}, cudaArrayLayered, 3);
  SAME(sample<LINES>(lines, POINT, {0.6f, 0, 0, 1}).x, 6);
  SAME(sample<LINES>(lines, POINT, {0.6f, 0, 0, -1}).x, 10);
  SAME(sample<LINES>(lines, sampling(true, false, cudaAddressModeBorder), {0.5f, 0, 0, 1}).x, 5.5);
  SAME(sample<PLANES>(planes, POINT, {0.3f, 0.7f, 0, 2, 1}).x, 1000 + 2 * 8 + 4 + 1);
  SAME(sample<PLANES>(planes, LINEAR, {0.5f, 0.5f, 0, 7, 2}).x, 2000 + 2 * 2 + 0.5);
  SAME(sample<OFFSET>(planes, POINT, {0.3f, 0.7f, 0, 1, 1}).x, 1000 + 8 + 2);
  SAME(sample<INDEXED>(planes, POINT, {3, 1, 0, 2, 1}).x, 1000 + 2 * 8 + 4 + 3);
  SAME(sample<INDEXED>(planes, POINT, {1, 0, 0, 3, 0}).x, 65);
  SAME(sample<INDEXED>(planes, POINT, {1, 0, 0, -1, 0}).x, 65);
  SAME(sample<INDEXED>(planes, POINT, {1, 0, 0, 0, 3}).x, 0);

  cudaResourceViewDesc view = {cudaResViewFormatFloat1, 8, 4, 3, 1, 2, 1, 1};
  SAME(sample<PLANES>(planes, POINT, {0.3f, 0.7f, 0, 2, 0}, &view).x, 1000 + 8 + 4 + 1);
  view.lastMipmapLevel = 9;
  SAME(sample<PLANES>(planes, POINT, {0.3f, 0.7f, 0, 2, 1}, &view).x, 2002);
  view.lastMipmapLevel = 0;
  SAME(attempt(planes, POINT, &view), cudaErrorInvalidValue);
}

static void cubemaps() {
  cudaResourceDesc cube = numbered({4, 4, 6}, cudaArrayCubemap);
  cudaTextureDesc seamless = LINEAR;
  seamless.seamlessCubemap = 1;
  for (int face = 0; face < 6; face++) {
    SAME(sample<CUBE>(cube, POINT, towards(face, 0.75f, -0.25f)).x, 16 * face + 4 + 3);
    SAME(sample<CUBE>(cube, LINEAR, towards(face, 0, 0.25f)).x, 16 * face + 9.5);
    // An eighth of a texel from each edge, the texel across it has a weight of 3/8.
    for (int edge = 0; edge < 4; edge++) {
      auto at = [=](float out) { return edge & 1 ? towards(face, 0.25f, (edge - 2) * out) : towards(face, (edge - 1) * out, 0.25f); };
      float own = sample<CUBE>(cube, POINT, at(0.99f)).x, across = sample<CUBE>(cube, POINT, at(1.01f)).x;
      SAME(sample<CUBE>(cube, LINEAR, at(0.9375f)).x, own);
      SAME(sample<CUBE>(cube, seamless, at(0.9375f)).x, (5 * own + 3 * across) / 8);
    }
  }
  SAME(sample<CUBE>(cube, POINT, {1, 1, 1}).x, 16 * 4 + 3);
  SAME(sample<CUBE>(cube, sampling(false, false, cudaAddressModeWrap), {2, -2, 0.5f}).x, 16 * 3 + 4);
  SAME(sample<CUBE>(cube, sampling(false, false, cudaAddressModeBorder), {2, -2, 0.5f}).x, 0);

  cudaResourceDesc cubes = numbered({4, 4, 12}, cudaArrayCubemap | cudaArrayLayered, 2);
  SAME(sample<CUBES_LOD>(cubes, POINT, {-3, -1, 1, 9, 1}).x, 1000 + 4 * 7 + 3);
  float4 four = sample<GATHER>(cubes, POINT, {0, 0, 1, 1});
  SAME(four.x, 169); SAME(four.y, 170); SAME(four.z, 166); SAME(four.w, 165);
  SAME(attempt(numbered({4, 4, 0}, 0), seamless), cudaErrorInvalidValue);
}

static void mipmaps() {
  cudaResourceDesc plane = numbered({8, 6, 0}, 0, 4);
  SAME(sample<LOD>(plane, POINT, {0.6f, 0.9f, 0, 0, 1.49f}).x, 1000 + 2 * 4 + 2);
  SAME(sample<LOD>(plane, POINT, {0.6f, 0.9f, 0, 0, 1.5f}).x, 2001);
  SAME(sample<LOD>(plane, TRILINEAR, {0.5f, 0.5f, 0, 0, 1.25f}).x, 0.75 * 1005.5 + 0.25 * 2000.5);

  // With levels that are each of one value, a result is 1000 times the level of detail.
  cudaResourceDesc flat = numbered({64, 16, 0}, 0, 7, 0);
  auto in256ths = [](float4 v) { return v.x * 256.0 / 1000; };
  cudaTextureDesc how = sampling(false, true);
  SAME(in256ths(sample<LOD>(flat, how, {0, 0, 0, 0, 2.3f})), 588);
  SAME(in256ths(sample<LOD>(flat, how, {0, 0, 0, 0, 50})), 6 * 256);
  SAME(in256ths(sample<GRAD>(flat, how, {0, 0, 0, 0, 0, {0.125f, 0}, {0, 0.25f}})), 3 * 256);
  SAME(in256ths(sample<GRAD>(flat, how, {0, 0, 0, 0, 0, {0.125f, 0}, {0.125f, 0}})), 3 * 256 + 118);
  SAME(in256ths(sample<GRAD>(flat, how, {0, 0, 0, 0, 0, {0.125f, 0.5f}})), 3 * 256 + 110);
  SAME(in256ths(sample<GRAD>(flat, how, {0, 0, 0, 0, 0, {0, NAN}})), 0);
  SAME(in256ths(sample<GRAD>(flat, how, {0, 0, 0, 0, 0, {0, -INFINITY}})), 6 * 256);
  SAME(in256ths(sample<VOLUME_GRAD>(numbered({4, 4, 16}, 0, 5, 0), how, {0.5f, 0.5f, 0.5f, 0, 0, {0, 0, 0.25f}})), 2 * 256);
  how.maxAnisotropy = 8;
  SAME(in256ths(sample<LOD>(flat, how, {0, 0, 0, 0, 1.375f})), 256 + 64);
  how = TRILINEAR;
  how.mipmapLevelBias = -0.5f, how.minMipmapLevelClamp = 0.75f, how.maxMipmapLevelClamp = 2.25f;
  SAME(in256ths(sample<LOD>(flat, how, {0, 0, 0, 0, 2})), 384);
  SAME(in256ths(sample<LOD>(flat, how, {0, 0, 0, 0, 5})), 576);
  float4 plain = sample<PLAIN>(flat, how, {});
  SAME(in256ths(plain), 192); SAME(plain.y, true);

  cudaArray_t level;
  SAME(cudaGetMipmappedArrayLevel(&level, plane.res.mipmap.mipmap, 4), cudaErrorInvalidValue);
  OK(cudaFreeMipmappedArray(plane.res.mipmap.mipmap));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  OK(cudaMallocMipmappedArray(&plane.res.mipmap.mipmap, &format, {5, 2, 0}, 99));
  OK(cudaGetMipmappedArrayLevel(&level, plane.res.mipmap.mipmap, 2));
  SAME(extentOf(level).width, 1);
  SAME(cudaGetMipmappedArrayLevel(&level, plane.res.mipmap.mipmap, 3), cudaErrorInvalidValue);
  SAME(cudaMalloc3DArray(&level, &format, {4, 5, 6}, cudaArrayCubemap), cudaErrorInvalidValue);
  SAME(cudaMalloc3DArray(&level, &format, {4, 4, 8}, cudaArrayCubemap | cudaArrayLayered), cudaErrorInvalidValue);
  SAME(cudaMalloc3DArray(&level, &format, {4, 4, 0}, cudaArrayLayered), cudaErrorInvalidValue);
  SAME(cudaMalloc3DArray(&level, &format, {4, 4, 2049}, cudaArrayLayered), cudaErrorInvalidValue);
}

static void formats() {
  cudaTextureDesc how = sampling(false, false, cudaAddressModeBorder);
  const float colour[] = {0.5f, -1, 7, 1.0009f};
  std::copy(colour, colour + 4, how.borderColor);
  const At outside = {-1, 0};
  float4 zeros = {};
  SAME(sample<LOD>(arrayOf(&zeros, {1, 1, 0}), how, outside).w, colour[3]);
  SAME(sample<LOD>(arrayOf((ushort4 *)&zeros, {1, 1, 0}, 0, cudaCreateChannelDescHalf4()), how, outside).w, 1);
  how.readMode = cudaReadModeNormalizedFloat;
  SAME(sample<LOD>(arrayOf((char2 *)&zeros, {1, 1, 0}), how, outside).y, -1);
  uchar4 bytes = {0, 0, 0xc0, 0x3f};
  cudaResourceDesc pixel = arrayOf(&bytes, {1, 1, 0});
  float4 border = sample<LOD>(pixel, how, outside);
  SAME(border.x, 127 / 255.0f); SAME(border.y, 0); SAME(border.z, 1);

  cudaResourceViewDesc view = {cudaResViewFormatFloat1, 1, 1}, seen;
  SAME(sample<LOD>(pixel, POINT, {}, &view).x, 1.5);
  cudaTextureObject_t texture;
  OK(cudaCreateTextureObject(&texture, &pixel, &POINT, &view));
  OK(cudaGetTextureObjectResourceViewDesc(&seen, texture));
  SAME(seen.format, view.format);
  view.format = cudaResViewFormatFloat2;
  SAME(attempt(pixel, POINT, &view), cudaErrorInvalidValue);
}

static void corners() {
  // At a corner of a seamless cube, three texels divide the weight of the fourth: here, 36 of 256, and then 64.
  cudaResourceDesc cube = numbered({4, 4, 6}, cudaArrayCubemap);
  cudaTextureDesc how = LINEAR;
  how.seamlessCubemap = 1;
  SAME(sample<CUBE>(cube, how, {0.9375f, 0.9375f, 1}).x * 256, 112 * 67 + 72 * 0 + 72 * 47);
  SAME(sample<CUBE>(cube, how, {1, 1, 1}).x * 256, 86 * 67 + 85 * 0 + 85 * 47);
  // A cubemap's gradient is the way across the face to where the moved direction meets it.
  cudaResourceDesc flat = numbered({32, 32, 6}, cudaArrayCubemap, 6, 0);
  SAME(sample<CUBE_GRAD>(flat, TRILINEAR, {0, 0, 2, 0, 0, {0.5f}, {0, 0.5f}}).x, 2000);
  SAME(sample<CUBE_GRAD>(flat, TRILINEAR, {0.5f, 0, 1, 0, 0, {0, 0, 1}}).x, 2000);
  // Turning off the trilinear optimization undoes what anisotropy does to the weights of levels.
  how = TRILINEAR;
  how.maxAnisotropy = 8, how.disableTrilinearOptimization = 1;
  SAME(sample<LOD>(numbered({8, 8, 0}, 0, 4, 0), how, {0, 0, 0, 0, 1.375f}).x, 1375);
  // Freeing a level leaves it to its mipmapped array.
  cudaArray_t level;
  OK(cudaGetMipmappedArrayLevel(&level, flat.res.mipmap.mipmap, 1));
  SAME(cudaFreeArray(level), cudaSuccess);
}

// These follow PTX's manual. For a texture object, NVIDIA's driver gives 0 levels, 0 layers and no true width of a level.
static void queries() {
  cudaResourceDesc planes = numbered({8, 4, 3}, cudaArrayLayered, 3);
  float4 answers = sample<QUERY>(planes, POINT, {0, 0, 0, 0, 2});
  SAME(answers.x * 100 + answers.y * 10 + answers.z, 233);
  SAME(sample<QUERY>(planes, POINT, {0, 0, 0, 0, 3}).x, 0);
  // Layers count as the depth, and a cubemap as one layer.
  SAME(sample<QUERY>(planes, POINT, {}).w, 3);
  answers = sample<QUERY>(numbered({4, 4, 12}, cudaArrayCubemap | cudaArrayLayered), POINT, {});
  SAME(answers.y * 100 + answers.z * 10 + answers.w, 22);
}

int main() {
  OK(cudaMalloc(&out, sizeof *out));
  layers();
  cubemaps();
  mipmaps();
  formats();
  corners();
  queries();
  puts("done");
}
