#include "frontend/clang/wording.h"

G_STATIC_ASSERT(WL_SAYS_COUNT <= 64);

const WlWording wl_wordings[] = {
    {"' file not found$", {WL_SAYS_MISSING_HEADER}},
    {"use of undeclared identifier '", {WL_SAYS_UNKNOWN_NAME}},
    {"^unknown type name '",
     {WL_SAYS_UNKNOWN_NAME, WL_SAYS_UNKNOWN_TYPE, WL_SAYS_UNKNOWN_TYPE_ALONE}},
    {"no template named '", {WL_SAYS_UNKNOWN_NAME}},
    {"unknown template name '", {WL_SAYS_UNKNOWN_NAME}},
    {"no type named '", {WL_SAYS_UNKNOWN_NAME, WL_SAYS_UNKNOWN_TYPE}},
    {"no member named '", {WL_SAYS_UNKNOWN_NAME}},
    {" in ", {WL_SAYS_IN_SCOPE}},
    {"^a type specifier is required", {WL_SAYS_NEEDS_TYPE_SPECIFIER}},
    {"^variable has incomplete type", {WL_SAYS_MISPLACED_QUALIFIER}},
    {"^expected ';' after top level", {WL_SAYS_MISPLACED_QUALIFIER}},
    {"expected", {WL_SAYS_SYNTAX}},
    {"^expected class name$", {WL_SAYS_EXPECTED_CLASS}},
    {"^expected ')'$", {WL_SAYS_EXPECTED_PARENTHESIS}},
    {"^expected expression$", {WL_SAYS_EXPECTED_EXPRESSION}},
    {"^expected '(' for function-style cast", {WL_SAYS_EXPECTED_CAST}},
    {"^member reference base type 'unsigned int'", {WL_SAYS_MEMBER_OF_UNSIGNED}},
    {"must be a type$", {WL_SAYS_MUST_BE_TYPE}},
    {"does not refer to a value$", {WL_SAYS_MUST_BE_VALUE}},
    {"must be an expression$", {WL_SAYS_MUST_BE_VALUE}},
    {"^case value is not a constant", {WL_SAYS_CASE_NOT_CONSTANT}},
    {"^statement requires expression of integer type", {WL_SAYS_SWITCH_NOT_INTEGER}},
    {"redefinition", {WL_SAYS_COLLISION}},
    {"redeclar", {WL_SAYS_COLLISION}},
    {"conflict", {WL_SAYS_COLLISION}},
    {"is ambiguous", {WL_SAYS_COLLISION, WL_SAYS_AMBIGUOUS}},
    {"different", {WL_SAYS_COLLISION}},
    {"cannot overload", {WL_SAYS_COLLISION}},
    {"different kind of symbol", {WL_SAYS_OTHER_KIND_OF_SYMBOL}},
    {"incomplete type", {WL_SAYS_INCOMPLETE}},
    {"undefined template", {WL_SAYS_INCOMPLETE}},
    {"invalid operands", {WL_SAYS_INCOMPLETE}},
    {"not viable: call to __global__", {WL_SAYS_KERNEL_FROM_DEVICE}},
    {"identifier cudaLaunchDevice$", {WL_SAYS_KERNEL_FROM_DEVICE}},
    {"not viable: call to __", {WL_SAYS_WRONG_SIDE}},
    {"is not supported for __shared__", {WL_SAYS_SHARED_WITH_CONSTRUCTOR}},
    {"^variable-sized object may not", {WL_SAYS_INITIALISED_VLA}},
    {"^missing 'template' keyword", {WL_SAYS_NEEDS_TEMPLATE_KEYWORD}},
    {"^reference to overloaded function could not", {WL_SAYS_NEEDS_TEMPLATE_KEYWORD}},
    {"^reference to non-static member function must", {WL_SAYS_NEEDS_TEMPLATE_KEYWORD}},
    {"^arithmetic on a pointer to void", {WL_SAYS_VOID_ARITHMETIC}},
    {"^out-of-line definition of '", {WL_SAYS_UNMATCHED_DEFINITION}},
    {"' is ambiguous (with operand types", {WL_SAYS_AMBIGUOUS_OPERATOR}},
    {"^candidate function", {WL_SAYS_CANDIDATE}},
    {"bracket nesting level exceeded", {WL_SAYS_DEEP_BRACKETS}},
    {"#include nested too deeply", {WL_SAYS_DEEP_INCLUDES}},
    {"template instantiation exceeded maximum depth", {WL_SAYS_DEEP_TEMPLATES}},
    {"^unterminated /* comment", {WL_SAYS_UNREADABLE}},
    {"^unterminated conditional directive", {WL_SAYS_UNREADABLE}},
    {"^version control conflict marker", {WL_SAYS_UNREADABLE}},
    {"^static assertion failed", {WL_SAYS_FAILED_ASSERTION}},
    {"of the same name$", {WL_SAYS_NAME_OF_TYPEDEF}},
    {"different language linkage$", {WL_SAYS_OTHER_LINKAGE}},
    {"^in file included from ", {WL_SAYS_INCLUDER}},
    {"previous ", {WL_SAYS_PREVIOUS}},
    {"found by name lookup", {WL_SAYS_FOUND_BY_LOOKUP}},
    {"^in instantiation of", {WL_SAYS_INSTANTIATION}},
    {" function ", {WL_SAYS_OF_FUNCTION}},
    {"is used but not defined in this translation unit", {WL_SAYS_HARMLESS}},
    {"in asm", {WL_SAYS_HARMLESS}},
    {"in inline asm", {WL_SAYS_HARMLESS}},
    {"in __host__ __device__ function", {WL_SAYS_HARMLESS}},
    {"is not supported for __device__", {WL_SAYS_HARMLESS}},
    {"local variables not allowed in __host__", {WL_SAYS_HARMLESS}},
    {"use 'template' keyword to treat", {WL_SAYS_HARMLESS}},
    {"missing 'typename' prior to", {WL_SAYS_HARMLESS}},
    {"explicit qualification required", {WL_SAYS_HARMLESS}},
    {"is neither visible in the template definition", {WL_SAYS_HARMLESS}},
    {"file not found with <angled> include", {WL_SAYS_HARMLESS}},
    {"expected namespace name", {WL_SAYS_HARMLESS}},
    {"does not support variadic functions", {WL_SAYS_HARMLESS}},
    {"loop to follow '#pragma", {WL_SAYS_HARMLESS}},
    {"extra qualification on member", {WL_SAYS_HARMLESS}},
    {"function '__assert_fail' cannot overload", {WL_SAYS_HARMLESS}},

    {0},
};

gboolean wl_wording_matches(const WlWording *wording, const char *message)
{
    const gboolean at_start = *wording->text == '^', at_end = g_str_has_suffix(wording->text, "$");
    const char *text = wording->text + at_start;
    const gsize length = strlen(text) - at_end, size = strlen(message);
    if (!at_start && !at_end)
        return strstr(message, text) != NULL;
    return (at_start && at_end ? size == length : size >= length) &&
           memcmp(at_start ? message : message + size - length, text, length) == 0;
}

guint64 wl_wording_classify(const char *message)
{
    guint64 says = 0;
    for (const WlWording *wording = wl_wordings; wording->text; wording++) {
        if (!wl_wording_matches(wording, message))
            continue;
        for (guint i = 0; i < G_N_ELEMENTS(wording->kinds) && wording->kinds[i]; i++)
            says |= G_GUINT64_CONSTANT(1) << wording->kinds[i];
    }
    return says;
}
