// Texture sampling as NVIDIA's hardware does it. See abi/TextureDescriptor for format and sampler.
#define TEXTURE_CLAMP 0
#define TEXTURE_WRAP 1
#define TEXTURE_MIRROR 2
#define TEXTURE_BORDER 3
#define TEXTURE_LINEAR 64
#define TEXTURE_NORMALIZED 128
#define TEXEL_SIGNED 4
#define TEXEL_FLOAT 8
#define TEXEL_NORMALIZED 16

// A coordinate in texels, with 8 fractional bits.
inline int texture_position(float x, uint extent, uint sampler, uint axis) {
  uint mode = sampler >> 2 * axis & 3;
  x = x == x ? x : 0;
  if (sampler & TEXTURE_NORMALIZED) {
    if (mode == TEXTURE_WRAP || mode == TEXTURE_MIRROR) x = fabs(x) < 0x1p24f ? x - 2 * trunc(x * 0.5f) : 0;
    x *= extent;
  }
  x = clamp(x, -0x1p20f, 0x1p20f) * 512;
  int halves = (int)floor(x);
  return sampler & TEXTURE_LINEAR ? (halves - 255) >> 1 : halves >> 1;
}

// The texel that an index stands for; negative in the border.
inline int texture_index(uint unbounded, uint extent, uint sampler, uint axis) {
  uint mode = sampler >> 2 * axis & 3;
  int i = unbounded;
  if (unbounded < extent) return i;
  if (mode == TEXTURE_BORDER || extent - 1 >= 1 << 30) return -1;
  if (mode == TEXTURE_CLAMP) return i < 0 ? 0 : extent - 1;
  uint period = mode == TEXTURE_WRAP ? extent : 2 * extent;
  uint phase = i < 0 ? period - 1 - ~unbounded % period : unbounded % period;
  return phase < extent ? phase : period - 1 - phase;
}

// A channel's 32 bits, from the word that holds it if channels have one, two or four bytes.
inline uint texture_channel(uint of_bytes, uint of_shorts, uint of_words, uint format, uint channel) {
  if (channel >= format >> 8) return 0;
  if (format & 2) return of_words;
  uint unused = format & 1 ? 16 : 24;
  uint top = (format & 1 ? of_shorts >> 16 * (channel & 1) : of_bytes >> 8 * channel) << unused;
  if (format & TEXEL_FLOAT) return as_uint(f16_to_f32(top >> 16));
  int value = format & TEXEL_SIGNED ? (int)top >> unused : (int)(top >> unused);
  if (!(format & TEXEL_NORMALIZED)) return value;
  int largest = 0xffffffffu >> unused >> (format & TEXEL_SIGNED ? 1 : 0);
  return as_uint(f32_div(max(value, -largest), largest));
}

// A corner's share of 256. Products of fractions are rounded to 8 bits, and the shares add up.
inline uint texture_weight(uint x, uint y, uint z, uint corner) {
  uint plane = corner & 4 ? z & 255 : 256 - (z & 255);
  uint right = (plane * (x & 255) + 128) >> 8;
  uint below = (plane * (y & 255) + 128) >> 8;
  uint both = (right * (y & 255) + 128) >> 8;
  return corner & 2 ? (corner & 1 ? both : below - both) : corner & 1 ? right - both : plane - right - below + both;
}

inline uint texture_blend(uint sum, uint texel, uint weight) {
  return weight ? as_uint(as_float(sum) + as_float(texel) * (weight * 0x1p-8f)) : sum;
}
