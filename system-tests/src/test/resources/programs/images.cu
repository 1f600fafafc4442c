template <class Texel> __device__ void gather(cudaTextureObject_t texture, Texel* out) {
  out[threadIdx.y * blockDim.x + threadIdx.x] = tex2D<Texel>(texture, threadIdx.x - 0.5f, threadIdx.y + 0.5f);
}

extern "C" __global__ void floats(cudaTextureObject_t texture, float4* out) { gather(texture, out); }
extern "C" __global__ void words(cudaTextureObject_t texture, int4* out) { gather(texture, out); }

extern "C" __global__ void volume(cudaTextureObject_t texture, float* out) {
  out[threadIdx.x] = tex3D<float>(texture, threadIdx.x % 4 / 2.f + 0.1f, threadIdx.x / 4 % 4 / 2.f + 0.1f, threadIdx.x / 16 / 2.f + 0.1f);
}

extern "C" __global__ void change(float* texels) { texels[threadIdx.x] += 100; }
extern "C" __global__ void keep(float* texels, float** pointer) { *pointer = texels; }
extern "C" __global__ void change_kept(float** pointer) { (*pointer)[threadIdx.x] += 1000; }
