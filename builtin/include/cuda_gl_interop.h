/* Sharing buffers and images with OpenGL. */
#pragma once
#include <cuda_runtime.h>
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

__WL_C_BEGIN
__WL_RUNTIME cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *, unsigned, unsigned),
    cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *, unsigned, unsigned, unsigned),
    cudaGLSetGLDevice(int), cudaGLRegisterBufferObject(unsigned),
    cudaGLUnregisterBufferObject(unsigned), cudaGLMapBufferObject(void **, unsigned),
    cudaGLUnmapBufferObject(unsigned);
__WL_C_END
