# shellcheck shell=bash disable=SC2154 # scripts/test-dist sets the variables.
# What the tests of the packages share.

# expect STATUS TEXT COMMAND...
# Leaves the command's output in ../output.
expect() {
    local status=0
    "${@:3}" >../output 2>&1 || status=$?
    cat ../output
    ((status == $1))
    [[ -z $2 ]] || grep -qF -e "$2" ../output
}

# write_launch THREADS
write_launch() {
    cat >fill.cu <<END
#include <cstdio>
#include <vector>
__global__ void fill(int *out) { out[blockIdx.x] = threadIdx.x; }
void run(int *out) { fill<<<64, $1>>>(out); std::printf("%zu", std::vector<int>(3).size()); }
END
}

# Prints the first YAML block of the page on integrations that holds the text.
snippet() {
    awk -v mark="$1" '
        /^```/ { if (index(block, mark)) { printf "%s", block; exit } block = ""; yaml = /yaml/; next }
        yaml { block = block $0 "\n" }' "$root/docs/integrations.md" | grep .
}

commit() {
    git add -A && git -c user.name=test -c user.email=test@localhost commit -qm "$1"
}

# Serves the packages on this machine until the test ends, and sets `address`.
serve_packages() {
    local port
    exec {server}< <(exec python3 -u -m http.server --bind 127.0.0.1 --directory "$dist" 0)
    # shellcheck disable=SC2064 # $! is the server's id only now.
    trap "kill $!" EXIT
    read -r _ _ _ _ _ port _ <&"$server"
    export no_proxy=127.0.0.1
    # shellcheck disable=SC2034 # The caller uses it.
    address=http://127.0.0.1:$port
}

# Installs the wheel into a virtual environment, which it puts on PATH.
activate_wheel() {
    "$dist/python/bin/python" -m venv "$1"
    "$1/bin/pip" install --no-index "$wheel"
    PATH=$(realpath "$1")/bin:$PATH
}
