/* The few type traits that the stand-ins need, without the cost of the standard headers. */
#pragma once
#include <warplint/base.h>

namespace __wl {
template <class T> __WL_FN T &&value();
template <class T> using plain = __remove_cvref(T);
template <bool Condition, class Then, class Else> struct choice { typedef Then type; };
template <class Then, class Else> struct choice<false, Then, Else> { typedef Else type; };
template <bool Condition, class Then, class Else>
using either = typename choice<Condition, Then, Else>::type;
}
