/* A location holds a slab's number in its top byte, above an offset into that slab. */
static __global uchar *in_slabs(ulong location, __global uchar *s0, __global uchar *s1,
                                __global uchar *s2, __global uchar *s3, __global uchar *s4,
                                __global uchar *s5, __global uchar *s6, __global uchar *s7) {
  uint n = (uint)(location >> 56);
  __global uchar *low = n & 2 ? (n & 1 ? s3 : s2) : (n & 1 ? s1 : s0);
  __global uchar *high = n & 2 ? (n & 1 ? s7 : s6) : (n & 1 ? s5 : s4);
  return (n & 4 ? high : low) + (location & 0x00fffffffffffffful);
}
#define IN_SLABS(location) in_slabs(location, slab0, slab1, slab2, slab3, slab4, slab5, slab6, slab7)
