/* Python bindings and operator registration. Their bodies stay code, since naming a function
 * template there is what instantiates it. */
#pragma once
#include <warplint/torch/runtime.h>

namespace pybind11 {
#define __WL_BINDER(Self, name) Self &name(__WL_ANYTHING, ...);
struct __WL_INEXACT object {
    template <class T> object &operator=(const T &);
    template <class T> T cast() const;
    template <class T> object &class_(__WL_ANYTHING);
    object operator[](::c10::__argument) const, operator()(__WL_ANYTHING) const;
    const object *begin() const, *end() const;
    size_t size() const;
    bool is_none() const;
    static object import(const char *);
    __WL_BINDER(object, def) __WL_BINDER(object, def_submodule) __WL_BINDER(object, def_static)
    __WL_BINDER(object, def_readwrite) __WL_BINDER(object, def_readonly) __WL_BINDER(object, attr)
    __WL_BINDER(object, def_property) __WL_BINDER(object, def_property_readonly)
    __WL_BINDER(object, doc) __WL_BINDER(object, value) __WL_BINDER(object, export_values)
    __WL_BINDER(object, impl) __WL_BINDER(object, none) __WL_BINDER(object, noconvert)
    __WL_BINDER(object, def_pickle) __WL_BINDER(object, append) __WL_BINDER(object, fallback)
    __WL_BINDER(object, set_python_module)
};
typedef object module, module_, handle;
#define __WL_PYTHON_TYPE(Name) struct __WL_INEXACT Name : object { Name(__WL_ANY); };
__WL_PYTHON_TYPE(bool_) __WL_PYTHON_TYPE(int_) __WL_PYTHON_TYPE(float_) __WL_PYTHON_TYPE(str)
__WL_PYTHON_TYPE(bytes) __WL_PYTHON_TYPE(tuple) __WL_PYTHON_TYPE(list) __WL_PYTHON_TYPE(dict)
__WL_PYTHON_TYPE(function) __WL_PYTHON_TYPE(args) __WL_PYTHON_TYPE(kwargs)
struct __WL_INEXACT buffer_info {
    void *ptr;
    int64_t size, ndim, itemsize;
    std::vector<int64_t> shape, strides;
};
struct __WL_INEXACT array : object {
    enum { c_style = 1, f_style = 2, forcecast = 16 };
    array(__WL_ANYTHING);
    buffer_info request(bool writable = false) const;
    int64_t shape(int64_t) const, ndim() const;
};
template <class T, int = array::forcecast> struct __WL_INEXACT array_t : array {
    array_t(__WL_ANYTHING);
    const T *data() const;
    T *mutable_data();
};
object none(), is_operator(), kw_only(), module_local(), make_tuple(__WL_ANYTHING),
    pickle(__WL_ANYTHING), cast(__WL_ANY);
template <class T> T cast(const object &);
template <class... Parameters> struct __overload {
    template <class R> auto operator()(R (*function)(Parameters...)) const -> decltype(function);
};
template <class... Parameters> constexpr __overload<Parameters...> overload_cast{};
enum class return_value_policy {
    automatic, take_ownership = 2, copy, move, reference, reference_internal
};
struct __WL_INEXACT arg : object { arg(const char *); using object::operator=; };
template <class...> struct __WL_INEXACT class_ : object { class_(__WL_ANYTHING); };
template <class T> using enum_ = class_<T>;
template <class...> object init(__WL_ANY);
template <class...> struct call_guard {};
struct gil_scoped_release {};
struct gil_scoped_acquire {};
}
namespace py = pybind11;
namespace torch {
typedef pybind11::object Library;
using pybind11::arg, pybind11::init;
Library dispatch(__WL_ANYTHING), schema(__WL_ANYTHING);
struct __WL_INEXACT CppFunction { static CppFunction makeFallthrough(); };
struct __WL_INEXACT RegisterOperators {
    RegisterOperators(__WL_ANYTHING);
    RegisterOperators &op(__WL_ANYTHING);
};
}

#define PYBIND11_MODULE(name, m, ...) \
    static void C10_CONCATENATE(__wl_module_, __COUNTER__)(::pybind11::module_ &m)
#define TORCH_LIBRARY(name, m) PYBIND11_MODULE(name, m)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, m) TORCH_LIBRARY(name, m)
#define TORCH_FN(...) (__VA_ARGS__)
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
