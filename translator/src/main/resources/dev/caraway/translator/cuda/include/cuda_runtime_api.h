// The runtime API, declared so that whole programs parse. Host code never runs, so none of this is
// defined, and a kernel that calls one of these is refused for reaching an undefined function.
#pragma once
#define __CUDA_RUNTIME_API_H__
#include <driver_types.h>
#include <library_types.h>
#include <texture_types.h>

// Clang turns <<<…>>> into a call of one of these two, depending on its version.
extern "C" __host__ __device__ int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" __host__ __device__ int __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                                               cudaStream_t = 0);

// Programs take the addresses of these, or call them on the device, so they have their true types.
#pragma clang force_cuda_host_device begin
extern "C" {
const char* cudaGetErrorName(cudaError_t);
const char* cudaGetErrorString(cudaError_t);
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaDeviceGetAttribute(int*, cudaDeviceAttr, int);
cudaError_t cudaGetDevice(int*);
cudaError_t cudaGetDeviceCount(int*);
cudaError_t cudaMalloc(void**, size_t);
cudaError_t cudaMallocHost(void**, size_t);
cudaError_t cudaMallocManaged(void**, size_t, unsigned = cudaMemAttachGlobal);
cudaError_t cudaFree(void*);
cudaError_t cudaFreeHost(void*);
cudaError_t cudaFreeArray(cudaArray_t);
cudaError_t cudaMemcpy(void*, const void*, size_t, cudaMemcpyKind);
cudaError_t cudaMemcpyAsync(void*, const void*, size_t, cudaMemcpyKind, cudaStream_t = 0);
cudaError_t cudaMemset(void*, int, size_t);
cudaError_t cudaMemsetAsync(void*, int, size_t, cudaStream_t = 0);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t*, unsigned);
cudaError_t cudaStreamDestroy(cudaStream_t);
cudaError_t cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t*, unsigned);
cudaError_t cudaEventDestroy(cudaEvent_t);
cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0);
cudaError_t cudaGraphDestroy(cudaGraph_t);
cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t);
cudaGraphExec_t cudaGetCurrentGraphExec();
void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned);
}
template <class T> cudaError_t cudaMalloc(T** p, size_t bytes) {
  return cudaMalloc((void**)p, bytes);
}
template <class T> cudaError_t cudaMallocHost(T**, size_t, unsigned = 0);
template <class T> cudaError_t cudaMallocManaged(T**, size_t, unsigned = cudaMemAttachGlobal);
#pragma clang force_cuda_host_device end

__CARAWAY_DEVICE void cudaGridDependencySynchronize() {
  __CARAWAY_REFUSE(programmatic_dependent_launch);
}
__CARAWAY_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {
  __CARAWAY_REFUSE(programmatic_dependent_launch);
}

// The rest take any arguments, which also covers the signatures that changed between releases.
#define __CARAWAY_API(name) \
  template <class...> __host__ __device__ cudaError_t cuda##name(__CARAWAY_ANY_ARGUMENTS);
// clang-format off
__CARAWAY_API(ArrayGetInfo) __CARAWAY_API(ArrayGetMemoryRequirements) __CARAWAY_API(ArrayGetPlane)
__CARAWAY_API(ArrayGetSparseProperties) __CARAWAY_API(ChooseDevice)
__CARAWAY_API(CreateSurfaceObject) __CARAWAY_API(CreateTextureObject)
__CARAWAY_API(CtxResetPersistingL2Cache) __CARAWAY_API(DestroyExternalMemory)
__CARAWAY_API(DestroyExternalSemaphore) __CARAWAY_API(DestroySurfaceObject)
__CARAWAY_API(DestroyTextureObject) __CARAWAY_API(DeviceCanAccessPeer)
__CARAWAY_API(DeviceDisablePeerAccess) __CARAWAY_API(DeviceEnablePeerAccess)
__CARAWAY_API(DeviceFlushGPUDirectRDMAWrites) __CARAWAY_API(DeviceGetByPCIBusId)
__CARAWAY_API(DeviceGetCacheConfig) __CARAWAY_API(DeviceGetDefaultMemPool)
__CARAWAY_API(DeviceGetGraphMemAttribute) __CARAWAY_API(DeviceGetHostAtomicCapabilities)
__CARAWAY_API(DeviceGetLimit) __CARAWAY_API(DeviceGetMemPool)
__CARAWAY_API(DeviceGetP2PAtomicCapabilities) __CARAWAY_API(DeviceGetP2PAttribute)
__CARAWAY_API(DeviceGetPCIBusId) __CARAWAY_API(DeviceGetSharedMemConfig)
__CARAWAY_API(DeviceGetStreamPriorityRange) __CARAWAY_API(DeviceGetTexture1DLinearMaxWidth)
__CARAWAY_API(DeviceGraphMemTrim) __CARAWAY_API(DeviceRegisterAsyncNotification)
__CARAWAY_API(DeviceSetCacheConfig) __CARAWAY_API(DeviceSetGraphMemAttribute)
__CARAWAY_API(DeviceSetLimit) __CARAWAY_API(DeviceSetMemPool)
__CARAWAY_API(DeviceSetSharedMemConfig) __CARAWAY_API(DeviceUnregisterAsyncNotification)
__CARAWAY_API(DriverGetVersion) __CARAWAY_API(EventCreate) __CARAWAY_API(EventElapsedTime)
__CARAWAY_API(EventQuery) __CARAWAY_API(EventRecordWithFlags) __CARAWAY_API(EventSynchronize)
__CARAWAY_API(ExternalMemoryGetMappedBuffer) __CARAWAY_API(ExternalMemoryGetMappedMipmappedArray)
__CARAWAY_API(FreeAsync) __CARAWAY_API(FreeMipmappedArray) __CARAWAY_API(FuncGetAttributes)
__CARAWAY_API(FuncGetName) __CARAWAY_API(FuncGetParamInfo) __CARAWAY_API(FuncSetAttribute)
__CARAWAY_API(FuncSetCacheConfig) __CARAWAY_API(FuncSetSharedMemConfig)
__CARAWAY_API(GetChannelDesc) __CARAWAY_API(GetDeviceFlags) __CARAWAY_API(GetDeviceProperties)
__CARAWAY_API(GetDriverEntryPoint) __CARAWAY_API(GetDriverEntryPointByVersion)
__CARAWAY_API(GetExportTable) __CARAWAY_API(GetFuncBySymbol) __CARAWAY_API(GetKernel)
__CARAWAY_API(GetMipmappedArrayLevel) __CARAWAY_API(GetSurfaceObjectResourceDesc)
__CARAWAY_API(GetSymbolAddress) __CARAWAY_API(GetSymbolSize)
__CARAWAY_API(GetTextureObjectResourceDesc) __CARAWAY_API(GetTextureObjectResourceViewDesc)
__CARAWAY_API(GetTextureObjectTextureDesc) __CARAWAY_API(GraphAddChildGraphNode)
__CARAWAY_API(GraphAddDependencies) __CARAWAY_API(GraphAddEmptyNode)
__CARAWAY_API(GraphAddEventRecordNode) __CARAWAY_API(GraphAddEventWaitNode)
__CARAWAY_API(GraphAddExternalSemaphoresSignalNode)
__CARAWAY_API(GraphAddExternalSemaphoresWaitNode) __CARAWAY_API(GraphAddHostNode)
__CARAWAY_API(GraphAddKernelNode) __CARAWAY_API(GraphAddMemAllocNode)
__CARAWAY_API(GraphAddMemFreeNode) __CARAWAY_API(GraphAddMemcpyNode)
__CARAWAY_API(GraphAddMemcpyNode1D) __CARAWAY_API(GraphAddMemcpyNodeFromSymbol)
__CARAWAY_API(GraphAddMemcpyNodeToSymbol) __CARAWAY_API(GraphAddMemsetNode)
__CARAWAY_API(GraphAddNode) __CARAWAY_API(GraphChildGraphNodeGetGraph) __CARAWAY_API(GraphClone)
__CARAWAY_API(GraphConditionalHandleCreate) __CARAWAY_API(GraphCreate)
__CARAWAY_API(GraphDebugDotPrint) __CARAWAY_API(GraphDestroyNode)
__CARAWAY_API(GraphEventRecordNodeGetEvent) __CARAWAY_API(GraphEventRecordNodeSetEvent)
__CARAWAY_API(GraphEventWaitNodeGetEvent) __CARAWAY_API(GraphEventWaitNodeSetEvent)
__CARAWAY_API(GraphExecChildGraphNodeSetParams) __CARAWAY_API(GraphExecDestroy)
__CARAWAY_API(GraphExecEventRecordNodeSetEvent) __CARAWAY_API(GraphExecEventWaitNodeSetEvent)
__CARAWAY_API(GraphExecExternalSemaphoresSignalNodeSetParams)
__CARAWAY_API(GraphExecExternalSemaphoresWaitNodeSetParams) __CARAWAY_API(GraphExecGetFlags)
__CARAWAY_API(GraphExecHostNodeSetParams) __CARAWAY_API(GraphExecKernelNodeSetParams)
__CARAWAY_API(GraphExecMemcpyNodeSetParams) __CARAWAY_API(GraphExecMemcpyNodeSetParams1D)
__CARAWAY_API(GraphExecMemcpyNodeSetParamsFromSymbol)
__CARAWAY_API(GraphExecMemcpyNodeSetParamsToSymbol) __CARAWAY_API(GraphExecMemsetNodeSetParams)
__CARAWAY_API(GraphExecNodeSetParams) __CARAWAY_API(GraphExecUpdate)
__CARAWAY_API(GraphExternalSemaphoresSignalNodeGetParams)
__CARAWAY_API(GraphExternalSemaphoresSignalNodeSetParams)
__CARAWAY_API(GraphExternalSemaphoresWaitNodeGetParams)
__CARAWAY_API(GraphExternalSemaphoresWaitNodeSetParams) __CARAWAY_API(GraphGetEdges)
__CARAWAY_API(GraphGetNodes) __CARAWAY_API(GraphGetRootNodes) __CARAWAY_API(GraphHostNodeGetParams)
__CARAWAY_API(GraphHostNodeSetParams) __CARAWAY_API(GraphInstantiate)
__CARAWAY_API(GraphInstantiateWithFlags) __CARAWAY_API(GraphInstantiateWithParams)
__CARAWAY_API(GraphKernelNodeCopyAttributes) __CARAWAY_API(GraphKernelNodeGetAttribute)
__CARAWAY_API(GraphKernelNodeGetParams) __CARAWAY_API(GraphKernelNodeSetAttribute)
__CARAWAY_API(GraphKernelNodeSetParams) __CARAWAY_API(GraphMemAllocNodeGetParams)
__CARAWAY_API(GraphMemFreeNodeGetParams) __CARAWAY_API(GraphMemcpyNodeGetParams)
__CARAWAY_API(GraphMemcpyNodeSetParams) __CARAWAY_API(GraphMemcpyNodeSetParams1D)
__CARAWAY_API(GraphMemcpyNodeSetParamsFromSymbol) __CARAWAY_API(GraphMemcpyNodeSetParamsToSymbol)
__CARAWAY_API(GraphMemsetNodeGetParams) __CARAWAY_API(GraphMemsetNodeSetParams)
__CARAWAY_API(GraphNodeFindInClone) __CARAWAY_API(GraphNodeGetDependencies)
__CARAWAY_API(GraphNodeGetDependentNodes) __CARAWAY_API(GraphNodeGetEnabled)
__CARAWAY_API(GraphNodeGetType) __CARAWAY_API(GraphNodeSetEnabled) __CARAWAY_API(GraphNodeSetParams)
__CARAWAY_API(GraphReleaseUserObject) __CARAWAY_API(GraphRemoveDependencies)
__CARAWAY_API(GraphRetainUserObject) __CARAWAY_API(GraphUpload) __CARAWAY_API(GraphicsMapResources)
__CARAWAY_API(GraphicsResourceGetMappedMipmappedArray)
__CARAWAY_API(GraphicsResourceGetMappedPointer) __CARAWAY_API(GraphicsResourceSetMapFlags)
__CARAWAY_API(GraphicsSubResourceGetMappedArray) __CARAWAY_API(GraphicsUnmapResources)
__CARAWAY_API(GraphicsUnregisterResource) __CARAWAY_API(HostAlloc)
__CARAWAY_API(HostGetDevicePointer) __CARAWAY_API(HostGetFlags) __CARAWAY_API(HostRegister)
__CARAWAY_API(HostUnregister) __CARAWAY_API(ImportExternalMemory)
__CARAWAY_API(ImportExternalSemaphore) __CARAWAY_API(InitDevice) __CARAWAY_API(IpcCloseMemHandle)
__CARAWAY_API(IpcGetEventHandle) __CARAWAY_API(IpcGetMemHandle) __CARAWAY_API(IpcOpenEventHandle)
__CARAWAY_API(IpcOpenMemHandle) __CARAWAY_API(KernelSetAttributeForDevice)
__CARAWAY_API(LaunchCooperativeKernel) __CARAWAY_API(LaunchHostFunc) __CARAWAY_API(LaunchKernel)
__CARAWAY_API(LaunchKernelEx) __CARAWAY_API(LaunchKernelExC) __CARAWAY_API(LibraryEnumerateKernels)
__CARAWAY_API(LibraryGetGlobal) __CARAWAY_API(LibraryGetKernel) __CARAWAY_API(LibraryGetKernelCount)
__CARAWAY_API(LibraryGetManaged) __CARAWAY_API(LibraryGetUnifiedFunction)
__CARAWAY_API(LibraryLoadData) __CARAWAY_API(LibraryLoadFromFile) __CARAWAY_API(LibraryUnload)
__CARAWAY_API(LogsCurrent) __CARAWAY_API(LogsDumpToFile) __CARAWAY_API(LogsDumpToMemory)
__CARAWAY_API(LogsRegisterCallback) __CARAWAY_API(LogsUnregisterCallback) __CARAWAY_API(Malloc3D)
__CARAWAY_API(Malloc3DArray) __CARAWAY_API(MallocArray) __CARAWAY_API(MallocAsync)
__CARAWAY_API(MallocFromPoolAsync) __CARAWAY_API(MallocMipmappedArray) __CARAWAY_API(MallocPitch)
__CARAWAY_API(MemAdvise) __CARAWAY_API(MemDiscardAndPrefetchBatchAsync)
__CARAWAY_API(MemDiscardBatchAsync) __CARAWAY_API(MemGetDefaultMemPool) __CARAWAY_API(MemGetInfo)
__CARAWAY_API(MemGetMemPool) __CARAWAY_API(MemPoolCreate) __CARAWAY_API(MemPoolDestroy)
__CARAWAY_API(MemPoolExportPointer) __CARAWAY_API(MemPoolExportToShareableHandle)
__CARAWAY_API(MemPoolGetAccess) __CARAWAY_API(MemPoolGetAttribute)
__CARAWAY_API(MemPoolImportFromShareableHandle) __CARAWAY_API(MemPoolImportPointer)
__CARAWAY_API(MemPoolSetAccess) __CARAWAY_API(MemPoolSetAttribute) __CARAWAY_API(MemPoolTrimTo)
__CARAWAY_API(MemPrefetchAsync) __CARAWAY_API(MemPrefetchBatchAsync)
__CARAWAY_API(MemRangeGetAttribute) __CARAWAY_API(MemRangeGetAttributes)
__CARAWAY_API(MemSetMemPool) __CARAWAY_API(Memcpy2D) __CARAWAY_API(Memcpy2DArrayToArray)
__CARAWAY_API(Memcpy2DAsync) __CARAWAY_API(Memcpy2DFromArray) __CARAWAY_API(Memcpy2DFromArrayAsync)
__CARAWAY_API(Memcpy2DToArray) __CARAWAY_API(Memcpy2DToArrayAsync) __CARAWAY_API(Memcpy3D)
__CARAWAY_API(Memcpy3DAsync) __CARAWAY_API(Memcpy3DBatchAsync) __CARAWAY_API(Memcpy3DPeer)
__CARAWAY_API(Memcpy3DPeerAsync) __CARAWAY_API(MemcpyArrayToArray) __CARAWAY_API(MemcpyBatchAsync)
__CARAWAY_API(MemcpyFromArray) __CARAWAY_API(MemcpyFromArrayAsync) __CARAWAY_API(MemcpyFromSymbol)
__CARAWAY_API(MemcpyFromSymbolAsync) __CARAWAY_API(MemcpyPeer) __CARAWAY_API(MemcpyPeerAsync)
__CARAWAY_API(MemcpyToArray) __CARAWAY_API(MemcpyToArrayAsync) __CARAWAY_API(MemcpyToSymbol)
__CARAWAY_API(MemcpyToSymbolAsync) __CARAWAY_API(Memset2D) __CARAWAY_API(Memset2DAsync)
__CARAWAY_API(Memset3D) __CARAWAY_API(Memset3DAsync)
__CARAWAY_API(MipmappedArrayGetMemoryRequirements) __CARAWAY_API(MipmappedArrayGetSparseProperties)
__CARAWAY_API(OccupancyAvailableDynamicSMemPerBlock)
__CARAWAY_API(OccupancyMaxActiveBlocksPerMultiprocessor)
__CARAWAY_API(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
__CARAWAY_API(OccupancyMaxActiveClusters) __CARAWAY_API(OccupancyMaxPotentialBlockSize)
__CARAWAY_API(OccupancyMaxPotentialBlockSizeVariableSMem)
__CARAWAY_API(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)
__CARAWAY_API(OccupancyMaxPotentialBlockSizeWithFlags)
__CARAWAY_API(OccupancyMaxPotentialClusterSize) __CARAWAY_API(PointerGetAttributes)
__CARAWAY_API(ProfilerStart) __CARAWAY_API(ProfilerStop) __CARAWAY_API(RuntimeGetVersion)
__CARAWAY_API(SetDevice) __CARAWAY_API(SetDeviceFlags) __CARAWAY_API(SetValidDevices)
__CARAWAY_API(SignalExternalSemaphoresAsync) __CARAWAY_API(StreamAddCallback)
__CARAWAY_API(StreamAttachMemAsync) __CARAWAY_API(StreamBeginCapture)
__CARAWAY_API(StreamBeginCaptureToGraph) __CARAWAY_API(StreamCopyAttributes)
__CARAWAY_API(StreamCreate) __CARAWAY_API(StreamCreateWithPriority) __CARAWAY_API(StreamEndCapture)
__CARAWAY_API(StreamGetAttribute) __CARAWAY_API(StreamGetCaptureInfo) __CARAWAY_API(StreamGetDevice)
__CARAWAY_API(StreamGetFlags) __CARAWAY_API(StreamGetId) __CARAWAY_API(StreamGetPriority)
__CARAWAY_API(StreamIsCapturing) __CARAWAY_API(StreamQuery) __CARAWAY_API(StreamSetAttribute)
__CARAWAY_API(StreamUpdateCaptureDependencies) __CARAWAY_API(ThreadExchangeStreamCaptureMode)
__CARAWAY_API(ThreadExit) __CARAWAY_API(ThreadSynchronize) __CARAWAY_API(UserObjectCreate)
__CARAWAY_API(UserObjectRelease) __CARAWAY_API(UserObjectRetain)
__CARAWAY_API(WaitExternalSemaphoresAsync)
    // clang-format on
