#!/usr/bin/env bash
# Usage: link_small_llvm.sh LIBCLANG FOLDER_OF_STATIC_LIBRARIES OUTPUT COMPILER...
# libclang uses 2% of libLLVM, but loading the rest takes three quarters of its start. So this links
# a libLLVM of only the symbols that libclang imports. The code generators' entry points are left
# empty: parsing needs none of them.
set -euo pipefail

libclang=$1 archives=$2 output=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

name=$(objdump -p "$libclang" | awk '$1 == "NEEDED" && $2 ~ /^libLLVM/ { print $2 }')
version=LLVM_${name#libLLVM.so.}
mapfile -t needed < <(ldd "$libclang" | awk '$2 == "=>" && $1 ~ /^lib(stdc\+\+|z|zstd)\./ { print $3 }')

nm --dynamic --undefined-only "$libclang" | sed -n "s/.* \(.*\)@$version$/\1/p" >"$work/symbols"
sed -n 's/^LLVMInitialize.*/void &(void) {}/p' "$work/symbols" >"$work/targets.c"
sed 's/^/--undefined=/' "$work/symbols" >"$work/roots"
echo "$version { global: $(sed 's/$/;/' "$work/symbols") local: *; };" >"$work/exports"
"${@:4}" -shared -fPIC -O2 -o "$output" "$work/targets.c" \
    "-Wl,-soname,$name,@$work/roots,--version-script=$work/exports" \
    -Wl,--gc-sections,-Bsymbolic,-z,defs,--as-needed \
    -Wl,--start-group "$archives"/libLLVM*.a -Wl,--end-group \
    "${needed[@]}" -lm -ldl -pthread
