# shellcheck shell=bash disable=SC2154 # scripts/test-dist sets the variables.
# The archive and the wheel, for an ordinary user on a system that has nothing but the oldest glibc.

user=$((EUID == 0 ? 65534 : EUID))

# The test's folder becomes the root of that system, so /project is the working folder.
make_bare_system() {
    local libraries=$dist/toolchain/x86_64-conda-linux-gnu/sysroot/lib64
    bare=$(realpath ..)
    mkdir ../{dev,home,lib64,opt,proc,tmp}
    cp -L "$libraries"/{ld-linux-x86-64,lib{c,m,dl,pthread,rt,util}}.so.[0-9] ../lib64
    as_root mknod -m 666 ../dev/null c 1 3
    chown "$user" ../{home,tmp}
    expect 0 "version $oldest_glibc" in_bare_system /lib64/libc.so.6
}

# in_bare_system COMMAND...
# The working folder stays the same.
in_bare_system() {
    as_root env -i HOME=/home PATH=/home/.local/bin "LD_LIBRARY_PATH=${library_path:-}" \
        "$(command -v unshare)" --mount-proc --pid --fork --root="$bare" --wd="${PWD#"$bare"}" \
        --setuid="$user" --setgid="$user" "$@"
}

unpack_into() {
    mkdir -p "$1"
    tar -xzf "$archive" -C "$1" --strip-components=1
}

# The block's size is right only if both headers were really read.
expect_working_program() {
    cp "$root/examples/blur.cu" .
    expect 1 'block has 64 x 64 = 4096 threads' in_bare_system "$1" blur.cu
    write_launch 'sizeof(std::vector<int>) * BUFSIZ'
    expect 1 "block has $((24 * 8192)) threads" in_bare_system "$1" fill.cu
    write_launch 256
    expect 0 '1 launch' in_bare_system "$1" fill.cu
}

test_archive_on_a_bare_system() {
    make_bare_system
    unpack_into '../opt/any place'
    expect_working_program '/opt/any place/bin/warplint'
}

test_wheel_on_a_bare_system() {
    make_bare_system
    cp -r "$dist/python" ../opt/python
    cp "$wheel" ../tmp
    in_bare_system /opt/python/bin/python -m pip install --user --no-index "/tmp/${wheel##*/}"
    rm -r ../opt/python
    expect_working_program warplint
}

test_libraries_on_the_library_path_do_not_interfere() {
    local library library_path=/opt/module
    make_bare_system
    unpack_into ../opt/warplint
    mkdir "..$library_path"
    for library in ../opt/warplint/lib/warplint/*.so*; do
        echo 'another version' >"..$library_path/${library##*/}"
    done
    expect_working_program /opt/warplint/bin/warplint
}

test_headers_of_the_system_are_still_found() {
    make_bare_system
    unpack_into ../opt/warplint
    mkdir -p ../usr/include
    echo '#define LIBRARY_BLOCK 3000' >../usr/include/library.h
    write_launch LIBRARY_BLOCK
    sed -i '1i #include <library.h>' fill.cu
    expect 1 'block has 3000 threads' in_bare_system /opt/warplint/bin/warplint fill.cu
}

# Prints all that a program says of each fixture, under the fixture's own options. A note may point
# into the C++ library, whose place differs, so that is left out.
check_fixtures() {
    local file options
    set +x
    while IFS=: read -r file _ options; do
        mapfile -t options < <(xargs -r printf '%s\n' <<<"${options%$'\r'}")
        (cd "${file%/*}" && "$@" --no-toolkit --format=json "${options[@]}" "${file##*/}" \
            </dev/null 2>&1) || echo "$file: status $?"
    done < <(grep -ram1 '^// args:' fixtures | sort) | sed '/"file": "\//,+2d'
}

test_fixtures_give_the_same_findings_on_a_bare_system() {
    make_bare_system
    unpack_into ../opt/warplint
    cp -r "$root/fixtures" .
    check_fixtures "$reference" >../expected
    check_fixtures in_bare_system /opt/warplint/bin/warplint >../found
    grep -q block-limit ../found
    diff ../expected ../found
}

test_the_wheel_is_small_and_uninstalls_whole() {
    (($(stat -c %s "$wheel") < 100 * 1000 * 1000))
    activate_wheel venv
    write_launch 2048
    expect 1 'in 1 file' warplint
    pip uninstall --yes warplint
    [[ -z $(find venv -type f -path '*warplint*') ]]
}

test_the_program_names_no_path_of_the_build_and_the_notices_are_there() {
    local name
    unpack_into .
    expect 1 '' grep -F "$dist" bin/warplint lib/warplint/libLLVM*
    for name in libclang13 llvmdev libglib libiconv libstdcxx jansson yaml xxhash pcre2 zstd \
        libzlib libgcc sysroot_linux-64 kernel-headers_linux-64 libstdcxx-devel_linux-64; do
        grep "^$name " share/doc/warplint/licenses/README
        grep -rqi copyright "share/doc/warplint/licenses/$name"
    done
}
