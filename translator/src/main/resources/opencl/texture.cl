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

// From 9 fractional bits to 8. A filter measures from the centres of texels.
inline int texture_round(int fine, uint sampler) {
  return sampler & TEXTURE_LINEAR ? (fine - 255) >> 1 : fine >> 1;
}

// A coordinate in texels, with 8 fractional bits.
inline int texture_position(float x, uint extent, uint sampler, uint axis) {
  uint mode = sampler >> 2 * axis & 3;
  x = x == x ? x : 0;
  if (sampler & TEXTURE_NORMALIZED) {
    if (mode == TEXTURE_WRAP || mode == TEXTURE_MIRROR) x = fabs(x) < 0x1p24f ? x - 2 * trunc(x * 0.5f) : 0;
    // The hardware keeps 21 bits of the fraction, and scales that exactly.
    long scaled = (long)(int)floor(clamp(x, -4.0f, 4.0f) * 0x1p21f) * extent;
    return texture_round(scaled >> 12, sampler);
  }
  return texture_round((int)floor(clamp(x, -0x1p20f, 0x1p20f) * 512), sampler);
}

// The same for a coordinate inside the texture. Any other gives a position past its last texel, or before its first.
inline int texture_inner_position(float x, uint extent, uint sampler) {
  bool normalized = sampler & TEXTURE_NORMALIZED;
  // By their bits, negative numbers and NaNs are the largest.
  uint scaled = min(as_uint(x * (normalized ? 0x1p21f : 512)), as_uint(normalized ? 0x1p21f : 0x1p29f));
  // The upper word of this product is the position in 512ths.
  uint fine = mul_hi((uint)as_float(scaled) << (normalized ? 10 : 2), normalized ? extent << 10 : 1u << 30);
  return (int)(fine - (sampler & TEXTURE_LINEAR ? 255 : 0)) >> 1;
}

// At how many texels of an axis a fetch may start, and stay inside.
inline uint texture_inner_extent(uint extent, uint sampler) {
  return extent - 1 < 1 << 19 ? extent - !!(sampler & TEXTURE_LINEAR) : 0;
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

// A channel's 32 bits, not yet normalized, from the word that holds it if channels have one, two or four bytes.
inline uint texture_channel(uint of_bytes, uint of_shorts, uint of_words, uint format, uint channel) {
  if (channel >= format >> 8) return 0;
  if (format & 2) return of_words;
  uint unused = format & 1 ? 16 : 24;
  uint top = (format & 1 ? of_shorts >> 16 * (channel & 1) : of_bytes >> 8 * channel) << unused;
  if (format & TEXEL_FLOAT) return as_uint(f16_to_f32(top >> 16));
  int value = format & TEXEL_SIGNED ? (int)top >> unused : (int)(top >> unused);
  return format & TEXEL_NORMALIZED ? as_uint((float)value) : as_uint(value);
}

// How far a position is towards the next texel. Past a clamped edge it is not at all.
inline uint texture_fraction(int position, uint offset, uint extent, uint sampler, uint axis) {
  bool clamped = (sampler >> 2 * axis & 3) == TEXTURE_CLAMP && (position >> 8) + offset >= extent - 1;
  return clamped ? 0 : position & 255;
}

// A corner's part of its level's share of 256, split along z, x and y in turn.
inline int texture_part(uint share, uint x, uint y, uint z, uint corner) {
  uint front = (share * (256 - z) + 128) >> 8;
  uint plane = corner & 4 ? share - front : front;
  uint right = (plane * x + 128) >> 8;
  uint column = corner & 1 ? right : plane - right;
  uint below = (column * y + 127 + (corner & 1)) >> 8;
  return corner & 2 ? below : column - below;
}

// The same, but negative if the corner is not read.
inline int texture_weight(uint share, uint x, uint y, uint z, uint corner) {
  return (corner & 1 && !x) || (corner & 2 && !y) || (corner & 4 && !z) ? -1 : texture_part(share, x, y, z, corner);
}

inline float texture_inner_weight(uint x, uint y, uint z, uint corner) { return texture_part(256, x, y, z, corner); }

inline float texture_upper_digits(float value) { return as_float(as_uint(value) & 0xfffff000); }

// Whether a blend shows that none of its texels was infinite or NaN, and that subnormal ones made no difference.
inline uint texture_blend_is_plain(float sum, uint any_bits) {
  return (fabs(sum) >= 0x1p-60f && fabs(sum) < INFINITY) || !any_bits;
}

// Adds the upper or the lower half of a texel's digits. Apart, their products are exact.
inline float texture_blend(float sum, uint texel, int weight, uint lower) {
  float value = f32_flush(as_float(texel));
  float upper = texture_upper_digits(value);
  float share = isfinite(value) ? (lower ? value - upper : upper) * (weight * 0x1p-8f) : value;
  return weight < 0 ? sum : sum + share;
}

// What a read gives. A filter's result has the precision of halves or of 16-bit integers if its
// texels have no more.
inline uint texture_result(uint bits, uint format, uint filtered) {
  float value = as_float(bits);
  if (format & TEXEL_NORMALIZED) {
    int largest = (format & 1 || filtered ? 0xffff : 0xff) >> (format & TEXEL_SIGNED ? 1 : 0);
    int sum = (int)(value * 256);
    int level = format & 1 || !filtered ? (sum + 128) >> 8
              : format & TEXEL_SIGNED   ? sum + (((sum >> 4) * 257 + 1024) >> 11)
                                        : (sum * 257 + 128) >> 8;
    return as_uint(f32_div(max(level, -largest), largest));
  }
  if (!filtered || format & 2 || !isfinite(value)) return bits;
  return as_uint(f16_to_f32(f16_from_f32(as_float(bits | 1), ROUND_NEAREST)));  // Ties go away from zero.
}

// What a formatted store puts in a channel. Integers saturate, and halves are rounded towards zero.
inline uint surface_channel(uint value, uint format) {
  if (format & 2) return value;
  if (format & TEXEL_FLOAT) return f16_from_f32(as_float(value), ROUND_ZERO);
  uint largest = format & 1 ? 0xffff : 0xff;
  return format & TEXEL_SIGNED ? as_uint(clamp((int)value, ~(int)(largest >> 1), (int)(largest >> 1))) : min(value, largest);
}
