/* The functions of libclang that warplint calls; libclang.h includes this list. */
WL_CLANG(createIndex)
WL_CLANG(disposeIndex)
WL_CLANG(disposeString)
WL_CLANG(disposeTranslationUnit)
WL_CLANG(getCString)
WL_CLANG(getCursorKind)
WL_CLANG(parseTranslationUnit2)
WL_CLANG(visitChildren)
