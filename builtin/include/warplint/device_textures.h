/* Texture and surface access, by object and by the references that CUDA 12 removed. */
#pragma once
#include <cuda_runtime.h>

/* What a fetch returns: the element, or as many floats where reads are normalised. */
template <class T, int Mode> struct __wl_texel { typedef T type; };
template <class T, bool Vector = __is_class(T)> struct __wl_normalised { typedef float type; };
template <class T> struct __wl_normalised<T, true> {
    static constexpr int lanes = sizeof(T) / sizeof(T::x);
    static float1 pick(char (*)[1]);
    static float2 pick(char (*)[2]);
    static float4 pick(char (*)[4]);
    typedef decltype(pick((char (*)[lanes])0)) type;
};
template <class T> struct __wl_texel<T, cudaReadModeNormalizedFloat> : __wl_normalised<T> {};

#define __WL_TEXTURE(name) \
    template <class T, class... At> __WL_FN T name(cudaTextureObject_t, At...); \
    template <class T, class... At> __WL_FN void name(T *, cudaTextureObject_t, At...); \
    template <class T, int Type, cudaTextureReadMode Mode, class... At> \
    __WL_FN typename __wl_texel<T, Mode>::type name(const texture<T, Type, Mode> &, At...);
#define __WL_TEXTURE_LEVELS(name) \
    __WL_TEXTURE(name) __WL_TEXTURE(name##Lod) __WL_TEXTURE(name##Grad)
__WL_TEXTURE(tex1Dfetch) __WL_TEXTURE(tex2Dgather)
__WL_TEXTURE_LEVELS(tex1D) __WL_TEXTURE_LEVELS(tex2D) __WL_TEXTURE_LEVELS(tex3D)
__WL_TEXTURE_LEVELS(tex1DLayered) __WL_TEXTURE_LEVELS(tex2DLayered)
__WL_TEXTURE_LEVELS(texCubemap) __WL_TEXTURE_LEVELS(texCubemapLayered)

#define __WL_SURFACE_OF(name, Surface) \
    template <class T, class... At> __WL_FN T name##read(Surface, At...); \
    template <class T, class... At> __WL_FN void name##read(T *, Surface, At...); \
    template <class T, class... At> __WL_FN void name##write(T, Surface, At...);
#define __WL_SURFACE(name) \
    __WL_SURFACE_OF(name, cudaSurfaceObject_t) __WL_SURFACE_OF(name, const surfaceReference &)
__WL_SURFACE(surf1D) __WL_SURFACE(surf2D) __WL_SURFACE(surf3D) __WL_SURFACE(surf1DLayered)
__WL_SURFACE(surf2DLayered) __WL_SURFACE(surfCubemap) __WL_SURFACE(surfCubemapLayered)
