// The products of four pairs of bytes, added to a sum that wraps. The names say which factors are signed.

#if DOT_PRODUCT
inline uint bytes_dot_ss(uint a, uint b, uint sum) { return sum + dot_4x8packed_ss_int(a, b); }
inline uint bytes_dot_uu(uint a, uint b, uint sum) { return sum + dot_4x8packed_uu_uint(a, b); }
inline uint bytes_dot_us(uint a, uint b, uint sum) { return sum + dot_4x8packed_us_int(a, b); }
#elif ARM_DOT_PRODUCT
inline uint bytes_dot_ss(uint a, uint b, uint sum) { return sum + arm_dot(as_char4(a), as_char4(b)); }
inline uint bytes_dot_uu(uint a, uint b, uint sum) { return sum + arm_dot(as_uchar4(a), as_uchar4(b)); }

// With its top bit flipped, an unsigned byte reads as a signed one that is less by 128.
inline uint bytes_dot_us(uint a, uint b, uint sum) {
  return bytes_dot_ss(a ^ 0x80808080u, b, sum) - bytes_dot_ss(0x80808080u, b, 0);
}
#endif
