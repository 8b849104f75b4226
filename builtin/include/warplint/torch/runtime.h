/* What an extension uses around its tensors: pointers, values, modes, threads and autograd. */
#pragma once
#include <memory>
#include <unordered_map>
#include <warplint/torch/tensor.h>

namespace c10 {
struct __WL_INEXACT intrusive_ptr_target {};
template <class T> struct __WL_INEXACT intrusive_ptr {
    intrusive_ptr(decltype(nullptr) = nullptr);
    template <class U> intrusive_ptr(const intrusive_ptr<U> &);
    T *get() const, *operator->() const, &operator*() const;
    explicit operator bool() const;
    bool operator==(const intrusive_ptr &) const, operator!=(const intrusive_ptr &) const;
};
template <class T, class... Arguments> intrusive_ptr<T> make_intrusive(Arguments &&...);

struct __WL_INEXACT IValue {
    IValue();
    template <class T> IValue(T);
    template <class T> T to() const;
    int64_t toInt() const;
    double toDouble() const;
    bool toBool() const, isNone() const;
    at::Tensor toTensor() const;
    std::vector<int64_t> toIntVector() const, toIntList() const;
    const std::string &toStringRef() const;
};

struct __WL_INEXACT DataPtr { void *get() const, *mutable_get(); };
struct __WL_INEXACT Allocator { DataPtr allocate(size_t); };

enum class DispatchKey : uint16_t { CPU, CUDA, Meta, Autograd, Autocast, AutocastCUDA };
#define __WL_TORCH_MODE(Name) struct __WL_INEXACT Name { Name(__WL_ANY); };
__WL_TORCH_MODE(InferenceMode) __WL_TORCH_MODE(NoGradGuard) __WL_TORCH_MODE(AutoGradMode)
namespace impl { __WL_TORCH_MODE(ExcludeDispatchKeyGuard) }
}

namespace at {
__WL_TORCH_MODE(AutoDispatchBelowAutograd) __WL_TORCH_MODE(AutoDispatchBelowADInplaceOrView)
enum class Tag { needs_fixed_stride_order, pt2_compliant_tag, cudagraph_unsafe, flexible_layout };
struct __WL_INEXACT Context {
    bool deterministicAlgorithms() const, allowTF32CuBLAS() const;
    void alertNotDeterministic(__argument) const;
};
Context &globalContext();

int get_num_threads(), get_thread_num();
template <class F> void parallel_for(int64_t begin, int64_t end, int64_t grain_size, const F &);
}

namespace torch {
struct __WL_INEXACT CustomClassHolder : intrusive_ptr_target {};
namespace utils {
Tensor flatten_dense_tensors(TensorList);
std::vector<Tensor> unflatten_dense_tensors(const Tensor &, TensorList);
}
namespace autograd {
typedef Tensor Variable;
typedef std::vector<Tensor> variable_list, tensor_list;
void increment_version(const Tensor &);
struct __WL_INEXACT AutogradContext {
    std::unordered_map<std::string, IValue> saved_data;
    void save_for_backward(variable_list), mark_dirty(const variable_list &),
        mark_non_differentiable(const variable_list &), set_materialize_grads(bool);
    variable_list get_saved_variables() const;
    bool needs_input_grad(size_t) const;
};
template <class T> struct Function {
    template <class Self = T, class... Arguments>
    static auto apply(Arguments &&...arguments) -> decltype(Self::forward(nullptr, arguments...));
};
}
}
