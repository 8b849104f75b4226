/* at::Tensor and what describes one. */
#pragma once
#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <vector>
#include <warplint/torch/operations.h>
#include <warplint/torch/scalars.h>

namespace c10 {
using std::make_optional, std::nullopt, std::nullopt_t, std::optional, std::string_view;

/* A parameter that takes any argument, braced lists included. */
struct __argument {
    __argument() = default;
    template <class T> __argument(T);
    __argument(std::initializer_list<__argument>);
};
#define __WL_ANY ::c10::__argument = {}
#define __WL_ANYTHING __WL_ANY, __WL_ANY, __WL_ANY, __WL_ANY, __WL_ANY, __WL_ANY

template <class T> struct ArrayRef {
    const T *__data;
    size_t __length;
    ArrayRef();
    ArrayRef(const T &); ArrayRef(const T *, size_t); ArrayRef(std::initializer_list<T>);
    template <class Container, class = typename Container::value_type> ArrayRef(const Container &);
    template <size_t N> ArrayRef(const T (&)[N]);
    T operator[](size_t) const, at(size_t) const, front() const, back() const;
    size_t size() const;
    bool empty() const, equals(ArrayRef) const;
    const T *begin() const, *end() const, *data() const;
    ArrayRef slice(size_t, size_t = 0) const;
    std::vector<T> vec() const;
    friend bool operator==(ArrayRef, ArrayRef), operator!=(ArrayRef, ArrayRef);
};
typedef ArrayRef<int64_t> IntArrayRef, IntList;
typedef std::optional<IntArrayRef> OptionalIntArrayRef;
struct __WL_INEXACT SymInt {
    SymInt(int64_t = 0);
    operator int64_t() const;
    int64_t expect_int() const, guard_int(const char *, int64_t) const;
};
typedef ArrayRef<SymInt> SymIntArrayRef;
template <class T> using List = std::vector<T>;
typedef std::vector<int64_t> DimVector;
template <class Container> int64_t multiply_integers(const Container &);
template <class T, unsigned = 0> using SmallVector = std::vector<T>;
template <class T> std::vector<T> irange(T);
template <class Begin, class T> std::vector<T> irange(Begin, T);
template <class... Parts> std::string str(const Parts &...);

typedef int8_t DeviceIndex;
enum class DeviceType : int8_t {
    CPU, CUDA, HIP = 6, XLA = 9, XPU = 12, MPS, Meta, PrivateUse1 = 20, COMPILE_TIME_MAX_DEVICE_TYPES
};
std::string DeviceTypeName(DeviceType, bool lower_case = false);
enum class Layout : int8_t { Strided, Sparse, SparseCsr };
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kHIP = DeviceType::HIP,
    kXLA = DeviceType::XLA, kXPU = DeviceType::XPU, kMPS = DeviceType::MPS, kMeta = DeviceType::Meta,
    kPrivateUse1 = DeviceType::PrivateUse1;
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse,
    kSparseCsr = Layout::SparseCsr;
struct __WL_INEXACT Device {
    Device(DeviceType, int = -1); Device(const char *); Device(const std::string &);
    DeviceType type() const;
    DeviceIndex index() const;
    bool is_cuda() const, is_cpu() const, is_meta() const, has_index() const,
        operator==(const Device &) const, operator!=(const Device &) const;
    std::string str() const;
};

struct __WL_INEXACT Scalar {
    Scalar();
    template <class T, class = std::enable_if_t<std::is_convertible<T, double>::value>> Scalar(T);
    template <class T> T to() const;
    int toInt() const;
    int64_t toLong() const;
    float toFloat() const;
    double toDouble() const;
    bool toBool() const;
};

/* What both Tensor::dtype and the older Tensor::type give. */
struct __WL_INEXACT TypeMeta {
    TypeMeta(ScalarType);
    operator ScalarType() const;
    ScalarType toScalarType() const, scalarType() const;
    size_t itemsize() const;
    bool is_cuda() const;
    const char *name() const;
    template <class T> bool Match() const;
    template <class T> static TypeMeta Make();
};
ScalarType typeMetaToScalarType(TypeMeta);
TypeMeta scalarTypeToTypeMeta(ScalarType);

struct __WL_INEXACT TensorOptions {
    TensorOptions(); TensorOptions(ScalarType); TensorOptions(TypeMeta); TensorOptions(Device);
    TensorOptions(DeviceType);
    TensorOptions dtype(__argument) const, device(__argument, __WL_ANY) const,
        layout(__argument) const,
        requires_grad(bool) const, pinned_memory(bool) const, memory_format(__argument) const,
        device_index(int) const;
    TypeMeta dtype() const;
    Device device() const;
};
TensorOptions dtype(__argument), device(__argument), requires_grad(bool = true);

struct __WL_INEXACT Storage {
    size_t nbytes() const;
    const void *data() const;
    void *mutable_data() const;
};
}
namespace caffe2 { using c10::TypeMeta; }

namespace at {
template <class T> struct DefaultPtrTraits { typedef T *PtrType; };
template <class T> struct RestrictPtrTraits { typedef T *__restrict__ PtrType; };

#define __WL_ACCESSOR_PARAMETERS \
    class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t
#define __WL_ACCESSOR_MEMBERS \
    typedef typename Traits<T>::PtrType PtrType; \
    typedef std::conditional_t<N == 1, T &, TensorAccessor<T, N - 1, Traits, Index>> __Slice; \
    __WL_INLINE __Slice operator[](Index i) const \
    { \
        if constexpr (N == 1) \
            return __data[__strides[0] * i]; \
        else \
            return __Slice(__data + __strides[0] * i, __sizes + 1, __strides + 1); \
    } \
    __WL_INLINE Index size(Index i) const { return __sizes[i]; } \
    __WL_INLINE Index stride(Index i) const { return __strides[i]; } \
    __WL_INLINE T *data() const { return __data; } \
    IntArrayRef sizes() const, strides() const;
template <__WL_ACCESSOR_PARAMETERS> struct TensorAccessor {
    T *__data;
    const Index *__sizes, *__strides;
    __WL_INLINE TensorAccessor(T *data, const Index *sizes, const Index *strides)
        : __data(data), __sizes(sizes), __strides(strides) {}
    __WL_ACCESSOR_MEMBERS
};
template <__WL_ACCESSOR_PARAMETERS> struct GenericPackedTensorAccessor {
    T *__data;
    Index __sizes[N], __strides[N];
    __WL_FN GenericPackedTensorAccessor(T *, const void *, const void *);
    __WL_ACCESSOR_MEMBERS
};
template <__WL_ACCESSOR_PARAMETERS>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, Traits, int32_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, N, Traits, int64_t>;

struct Tensor {
    void *__impl;
    Tensor();
    int64_t size(int64_t) const, stride(int64_t) const, numel() const, dim() const,
        ndimension() const, element_size() const, storage_offset() const;
    DeviceIndex get_device() const;
    size_t itemsize() const, nbytes() const, use_count() const;
    SymInt sym_size(int64_t) const, sym_stride(int64_t) const, sym_numel() const;
    SymIntArrayRef sym_sizes() const;
    const Storage &storage() const;
    std::string toString() const;
    void reset(), print() const;
    IntArrayRef sizes() const, strides() const;
    ScalarType scalar_type() const;
    TypeMeta dtype() const, type() const;
    Device device() const;
    Layout layout() const;
    TensorOptions options() const;
    MemoryFormat suggest_memory_format() const;
    bool defined() const, is_cuda() const, is_cpu() const, is_sparse() const, is_pinned() const,
        is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const, is_floating_point() const,
        is_complex() const, is_non_overlapping_and_dense() const, requires_grad() const,
        is_same(const Tensor &) const, is_same_size(const Tensor &) const,
        equal(const Tensor &) const, is_meta() const, is_xpu() const, is_mps() const,
        is_signed() const, is_quantized() const, is_sparse_csr() const, has_storage() const,
        is_alias_of(const Tensor &) const, allclose(const Tensor &, __WL_ANYTHING) const;

    void *data_ptr() const, *mutable_data_ptr() const;
    const void *const_data_ptr() const;
    template <class T> T *data_ptr() const;
    template <class T> T *mutable_data_ptr() const;
    template <class T> const T *const_data_ptr() const;
    template <class T> T *data() const;
    template <class T> T item() const;
    Scalar item() const;
    template <class T, size_t N> TensorAccessor<T, N> accessor() const;
    template <__WL_ACCESSOR_PARAMETERS>
    PackedTensorAccessor<T, N, Traits, Index> packed_accessor() const;
    template <__WL_ACCESSOR_PARAMETERS>
    PackedTensorAccessor<T, N, Traits, Index> generic_packed_accessor() const;
    template <__WL_ACCESSOR_PARAMETERS>
    PackedTensorAccessor32<T, N, Traits> packed_accessor32() const;
    template <__WL_ACCESSOR_PARAMETERS>
    PackedTensorAccessor64<T, N, Traits> packed_accessor64() const;

    /* Those that state a shape have their real parameters, and win over the templates below. */
    Tensor new_empty(IntArrayRef size, TensorOptions = {}) const,
        new_zeros(IntArrayRef size, TensorOptions = {}) const,
        new_ones(IntArrayRef size, TensorOptions = {}) const,
        new_full(IntArrayRef size, const Scalar &, TensorOptions = {}) const,
        view(IntArrayRef size) const, reshape(IntArrayRef shape) const,
        contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
    const Tensor &resize_(IntArrayRef size) const;

#define __WL_TENSOR_METHOD(name) template <int = 0> Tensor &name(__WL_ANYTHING) const;
    __WL_TENSOR_OPERATIONS(__WL_TENSOR_METHOD) __WL_TENSOR_METHODS(__WL_TENSOR_METHOD)
    Tensor data() const, max() const, min() const, operator-() const, operator~() const,
        operator[](__argument) const;
    Tensor &operator=(Scalar);
    std::tuple<Tensor, Tensor> max(int64_t, bool = false) const, min(int64_t, bool = false) const,
        sort(__WL_ANYTHING) const, topk(__WL_ANYTHING) const;
    std::vector<Tensor> chunk(__WL_ANYTHING) const, split(__WL_ANYTHING) const,
        unbind(__WL_ANYTHING) const;
};
typedef Tensor TensorBase;
typedef ArrayRef<Tensor> TensorList;

#define __WL_TENSOR_FACTORY(name) \
    Tensor name(IntArrayRef size, TensorOptions = {}), \
        name##_like(const Tensor &, TensorOptions = {});
__WL_TENSOR_FACTORY(empty) __WL_TENSOR_FACTORY(zeros) __WL_TENSOR_FACTORY(ones)
__WL_TENSOR_FACTORY(rand) __WL_TENSOR_FACTORY(randn)
Tensor full(IntArrayRef size, const Scalar &, TensorOptions = {}),
    full_like(const Tensor &, const Scalar &, TensorOptions = {});

#define __WL_TENSOR_FUNCTION(name) template <int = 0> Tensor name(__argument, __WL_ANYTHING);
#define __WL_TENSOR_FUNCTION_OF(name) Tensor name(const Tensor &, __WL_ANYTHING);
__WL_TENSOR_FUNCTIONS(__WL_TENSOR_FUNCTION) __WL_TENSOR_OPERATIONS(__WL_TENSOR_FUNCTION_OF)
Tensor max(const Tensor &), min(const Tensor &), max(const Tensor &, const Tensor &),
    min(const Tensor &, const Tensor &);
std::tuple<Tensor, Tensor> max(const Tensor &, int64_t, bool = false),
    min(const Tensor &, int64_t, bool = false), sort(const Tensor &, __WL_ANYTHING),
    topk(const Tensor &, __WL_ANYTHING);
std::tuple<Tensor, Tensor> _unique(const Tensor &, __WL_ANYTHING),
    aminmax(const Tensor &, __WL_ANYTHING);
std::tuple<Tensor, Tensor, Tensor> _unique2(const Tensor &, __WL_ANYTHING),
    unique_dim(const Tensor &, __WL_ANYTHING), unique_consecutive(const Tensor &, __WL_ANYTHING);
std::vector<Tensor> chunk(const Tensor &, __WL_ANYTHING), split(const Tensor &, __WL_ANYTHING),
    unbind(const Tensor &, __WL_ANYTHING), meshgrid(__WL_ANYTHING);
bool equal(const Tensor &, const Tensor &), allclose(const Tensor &, __WL_ANYTHING);
int64_t numel(const Tensor &), maybe_wrap_dim(int64_t, int64_t);
std::optional<Device> device_of(const Tensor &), device_of(const std::optional<Tensor> &);

#define __WL_TENSOR_OPERATOR(op) \
    Tensor operator op(const Tensor &, const Tensor &), operator op(const Tensor &, Scalar), \
        operator op(Scalar, const Tensor &);
#define __WL_TENSOR_ARITHMETIC(op) \
    __WL_TENSOR_OPERATOR(op) Tensor &operator op##=(const Tensor &, __argument);
__WL_TENSOR_ARITHMETIC(+) __WL_TENSOR_ARITHMETIC(-) __WL_TENSOR_ARITHMETIC(*)
__WL_TENSOR_ARITHMETIC(/) __WL_TENSOR_ARITHMETIC(%) __WL_TENSOR_ARITHMETIC(&)
__WL_TENSOR_ARITHMETIC(|) __WL_TENSOR_OPERATOR(==) __WL_TENSOR_OPERATOR(!=) __WL_TENSOR_OPERATOR(<)
__WL_TENSOR_OPERATOR(>) __WL_TENSOR_OPERATOR(<=) __WL_TENSOR_OPERATOR(>=)

struct __WL_INEXACT TensorArg { TensorArg(const Tensor &, const char *, int); };
typedef const char *CheckedFrom;
void checkAllSameGPU(__WL_ANYTHING), checkAllSameType(__WL_ANYTHING),
    checkAllContiguous(__WL_ANYTHING), checkContiguous(__WL_ANYTHING), checkDim(__WL_ANYTHING),
    checkScalarType(__WL_ANYTHING), checkSameGPU(__WL_ANYTHING), checkSameType(__WL_ANYTHING),
    checkSize(__WL_ANYTHING), checkSameSize(__WL_ANYTHING), checkDeviceType(__WL_ANYTHING);
namespace indexing {
struct __WL_INEXACT Slice { Slice(__WL_ANY, __WL_ANY, __WL_ANY); };
extern const Slice Ellipsis;
constexpr nullopt_t None = nullopt;
}

#define __WL_PRINTABLE(T) std::ostream &operator<<(std::ostream &, T);
__WL_PRINTABLE(const Tensor &)
}
namespace c10 {
__WL_PRINTABLE(ScalarType) __WL_PRINTABLE(IntArrayRef) __WL_PRINTABLE(const Device &)
__WL_PRINTABLE(const TensorOptions &) __WL_PRINTABLE(DeviceType)
}
