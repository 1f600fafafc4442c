/* The bits of a texel's channels. The format's bits are those of the class TextureDescriptor. */
#define IMAGE_TEXEL(image, sampler, format, at)                       \
  ((format) & 24   ? as_uint4(read_imagef(image, sampler, at))        \
   : (format) & 4  ? as_uint4(read_imagei(image, sampler, at))        \
                   : read_imageui(image, sampler, at))
#define IMAGE_FLOATS(image, sampler, format, at) as_uint4(read_imagef(image, sampler, at))
