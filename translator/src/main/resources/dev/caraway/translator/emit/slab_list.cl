/* A word holds a slab's number in its top byte. */
typedef __global uchar *slab_pointer;
static slab_pointer listed_slab(ulong word, __SPACE slab_pointer *slabs) {
  return slabs[(uint)(word >> 56)];
}
