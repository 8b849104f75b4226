/* Python bindings and operator registration. Their bodies stay code, since naming a function
 * template there is what instantiates it. */
#pragma once
#include <warplint/torch/tensor.h>

namespace pybind11 {
#define __WL_BINDER(Self, name) Self &name(__WL_ANYTHING, ...);
struct __WL_INEXACT object {
    template <class T> object &operator=(const T &);
    template <class T> T cast() const;
    __WL_BINDER(object, def) __WL_BINDER(object, def_submodule) __WL_BINDER(object, def_static)
    __WL_BINDER(object, def_readwrite) __WL_BINDER(object, def_readonly) __WL_BINDER(object, attr)
    __WL_BINDER(object, def_property) __WL_BINDER(object, def_property_readonly)
    __WL_BINDER(object, doc) __WL_BINDER(object, value) __WL_BINDER(object, export_values)
    __WL_BINDER(object, impl) __WL_BINDER(object, none) __WL_BINDER(object, noconvert)
};
typedef object module, module_, handle;
object none();
struct __WL_INEXACT arg : object { arg(const char *); using object::operator=; };
template <class...> struct __WL_INEXACT class_ : object { class_(__WL_ANYTHING); };
template <class T> using enum_ = class_<T>;
template <class...> object init(__WL_ANY);
template <class...> struct call_guard {};
struct gil_scoped_release {};
struct gil_scoped_acquire {};
}
namespace py = pybind11;
namespace torch { typedef pybind11::object Library; }

#define __WL_JOIN_NOW(a, b) a##b
#define __WL_JOIN(a, b) __WL_JOIN_NOW(a, b)
#define PYBIND11_MODULE(name, m, ...) \
    static void __WL_JOIN(__wl_module_, __COUNTER__)(::pybind11::module_ &m)
#define TORCH_LIBRARY(name, m) PYBIND11_MODULE(name, m)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, m) TORCH_LIBRARY(name, m)
#define TORCH_FN(...) (__VA_ARGS__)
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
