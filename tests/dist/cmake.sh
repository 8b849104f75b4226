# shellcheck shell=bash disable=SC2154 # scripts/test-dist sets the variables.

# The test suite has the function itself, which needs a CUDA compiler.
test_cmake_finds_the_wheel_on_the_path() {
    activate_wheel ../venv
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(user NONE)
find_package(warplint $(project_version) EXACT REQUIRED)
message(STATUS "Runs \${WARPLINT_EXECUTABLE}")
END
    expect 0 "Runs $(realpath ../venv)/bin/warplint" cmake -B build
}
