/* A location holds a slab's number in its top byte, above an offset into that slab. A CPU finds
   the slab in an array on its stack. */
static __global uchar *in_slabs(ulong location, __global uchar **slabs) {
  return slabs[location >> 56] + (location & 0x00fffffffffffffful);
}
#define IN_SLABS(location) in_slabs(location, slabs)
