/* A location holds a slab's number in its top byte, above an offset into that slab. */
typedef __global uchar *slab_pointer;
static slab_pointer in_listed_slabs(ulong location, __SPACE slab_pointer *slabs) {
  return slabs[(uint)(location >> 56)] + (location & 0x00fffffffffffffful);
}
