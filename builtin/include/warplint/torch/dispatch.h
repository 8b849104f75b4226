/* AT_DISPATCH_*: a switch that instantiates its lambda once for each element type. */
#pragma once
#include <warplint/torch/checks.h>
#include <warplint/torch/dispatch_families.h>
#include <warplint/torch/scalars.h>

#define AT_DISPATCH_SWITCH(type, name, ...) \
    [&] { switch (::at::ScalarType(type)) { __VA_ARGS__ default: AT_ERROR(); } }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(type, alias, ...) \
    case type: { using alias = ::c10::impl::ScalarTypeToCPPTypeT<type>; return __VA_ARGS__(); }
#define AT_DISPATCH_CASE(type, ...) AT_PRIVATE_CASE_TYPE_USING_HINT(type, scalar_t, __VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(type, name, ...) \
    AT_DISPATCH_SWITCH(type, name, \
        AT_PRIVATE_CASE_TYPE_USING_HINT(::at::ScalarType::Int, index_t, __VA_ARGS__) \
        AT_PRIVATE_CASE_TYPE_USING_HINT(::at::ScalarType::Long, index_t, __VA_ARGS__))

#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__
#define AT_DISPATCH_V2(type, name, body, ...) __WL_SWITCH((__VA_ARGS__), type, name, body)
#define THO_DISPATCH_V2 AT_DISPATCH_V2
#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE
#define THO_PRIVATE_CASE_TYPE_USING_HINT AT_PRIVATE_CASE_TYPE_USING_HINT

#define AT_FLOATING_TYPES ::c10::kDouble, ::c10::kFloat
#define AT_INTEGRAL_TYPES ::c10::kByte, ::c10::kChar, ::c10::kInt, ::c10::kLong, ::c10::kShort
#define AT_BAREBONES_UNSIGNED_TYPES ::c10::kUInt16, ::c10::kUInt32, ::c10::kUInt64
#define AT_INTEGRAL_TYPES_V2 AT_INTEGRAL_TYPES, AT_BAREBONES_UNSIGNED_TYPES
#define AT_COMPLEX_TYPES ::c10::kComplexDouble, ::c10::kComplexFloat
#define AT_QINT_TYPES ::c10::kQInt8, ::c10::kQUInt8, ::c10::kQInt32
#define AT_FLOAT8_TYPES \
    ::c10::kFloat8_e5m2, ::c10::kFloat8_e5m2fnuz, ::c10::kFloat8_e4m3fn, ::c10::kFloat8_e4m3fnuz, \
    ::c10::kFloat8_e8m0fnu
#define AT_ALL_TYPES AT_INTEGRAL_TYPES, AT_FLOATING_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES
#define __WL_FLOATING_TYPES_AND_HALF AT_FLOATING_TYPES, ::c10::kHalf
#define __WL_REDUCED_FLOATING_TYPES ::c10::kHalf, ::c10::kBFloat16
#define __WL_FLOATING_AND_COMPLEX_TYPES AT_FLOATING_TYPES, AT_COMPLEX_TYPES

/* `types` is a list in parentheses, and the lambda comes last. */
#define __WL_SWITCH(types, type, name, ...) \
    AT_DISPATCH_SWITCH(type, name, __WL_CASES(types, __VA_ARGS__))
#define __WL_CASES(types, ...) __WL_EACH((__VA_ARGS__), AT_EXPAND types)

/* Each moves the types that follow the list into it, and then calls `next`. */
#define __WL_AND0(next, ...) next(__VA_ARGS__)
#define __WL_AND1(next, types, a, ...) __WL_AND0(next, (AT_EXPAND types, a), __VA_ARGS__)
#define __WL_AND2(next, types, a, ...) __WL_AND1(next, (AT_EXPAND types, a), __VA_ARGS__)
#define __WL_AND3(next, types, a, ...) __WL_AND2(next, (AT_EXPAND types, a), __VA_ARGS__)
#define __WL_AND4(next, types, a, ...) __WL_AND3(next, (AT_EXPAND types, a), __VA_ARGS__)
#define __WL_AND5(next, types, a, ...) __WL_AND4(next, (AT_EXPAND types, a), __VA_ARGS__)
#define __WL_AND6(next, types, a, ...) __WL_AND5(next, (AT_EXPAND types, a), __VA_ARGS__)
#define __WL_AND7(next, types, a, ...) __WL_AND6(next, (AT_EXPAND types, a), __VA_ARGS__)
#define __WL_AND8(next, types, a, ...) __WL_AND7(next, (AT_EXPAND types, a), __VA_ARGS__)

/* A case for each of up to 24 types. */
#define __WL_EACH(body, ...) __WL_EACH1(body, __VA_ARGS__)
#define __WL_CASE(body, type) AT_DISPATCH_CASE(type, AT_EXPAND body)
#define __WL_EACH1(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH2(body, __VA_ARGS__))
#define __WL_EACH2(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH3(body, __VA_ARGS__))
#define __WL_EACH3(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH4(body, __VA_ARGS__))
#define __WL_EACH4(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH5(body, __VA_ARGS__))
#define __WL_EACH5(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH6(body, __VA_ARGS__))
#define __WL_EACH6(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH7(body, __VA_ARGS__))
#define __WL_EACH7(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH8(body, __VA_ARGS__))
#define __WL_EACH8(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH9(body, __VA_ARGS__))
#define __WL_EACH9(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH10(body, __VA_ARGS__))
#define __WL_EACH10(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH11(body, __VA_ARGS__))
#define __WL_EACH11(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH12(body, __VA_ARGS__))
#define __WL_EACH12(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH13(body, __VA_ARGS__))
#define __WL_EACH13(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH14(body, __VA_ARGS__))
#define __WL_EACH14(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH15(body, __VA_ARGS__))
#define __WL_EACH15(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH16(body, __VA_ARGS__))
#define __WL_EACH16(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH17(body, __VA_ARGS__))
#define __WL_EACH17(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH18(body, __VA_ARGS__))
#define __WL_EACH18(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH19(body, __VA_ARGS__))
#define __WL_EACH19(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH20(body, __VA_ARGS__))
#define __WL_EACH20(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH21(body, __VA_ARGS__))
#define __WL_EACH21(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH22(body, __VA_ARGS__))
#define __WL_EACH22(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH23(body, __VA_ARGS__))
#define __WL_EACH23(body, a, ...) __WL_CASE(body, a) __VA_OPT__(__WL_EACH24(body, __VA_ARGS__))
#define __WL_EACH24(body, a) __WL_CASE(body, a)
