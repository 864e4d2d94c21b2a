# shellcheck shell=bash
# The four platforms, and how to compile and link for each. Sourced from the repository's root.
# shellcheck disable=SC2034 # The variables are for the scripts that source this.

platforms=(linux-x86 linux-x86_64 windows-x86 windows-x86_64)
oldest_glibc=2.17
cross=$PWD/target/cross
version=$(sed -n '/^version = "/{s/.*"\(.*\)"/\1/p;q}' Cargo.toml)

zig=$(target/venv/bin/python -c 'import ziglang; print(ziglang.__path__[0])')/zig
export ZIG_GLOBAL_CACHE_DIR=$cross/zig ZIG_LOCAL_CACHE_DIR=$cross/zig

# Sets the variables that describe platform $1.
select_platform() {
    platform=$1
    os=${platform%-*}
    arch=${platform#*-}
    local cpu=${arch/%x86/i686}
    built=$cross/$platform
    if [[ $os == linux ]]; then
        rust_target=$cpu-unknown-linux-gnu
        zig_target=$arch-linux-gnu.$oldest_glibc
        binutils=
        library_suffix=so
        program_suffix=
    else
        rust_target=$cpu-pc-windows-gnu
        zig_target=$arch-windows-gnu
        binutils=$cpu-w64-mingw32-
        library_suffix=dll
        program_suffix=.exe
    fi
}

# Compiles one C or C++ file for the selected platform.
compile() {
    "$zig" cc -target "$zig_target" -O2 -g0 -fPIC -Wall -Wextra -Werror -Iinclude -c "$@"
}

# link_library OUTPUT EXPORTS INPUT...: links a shared library that exports only the names in the
# file EXPORTS and needs nothing but the system's own libraries.
link_library() {
    local output=$1 exports=$2 wanted
    shift 2
    if [[ $os == linux ]]; then
        { echo '{ global:' && sed 's/$/;/' "$exports" && echo 'local: *; };'; } >"$output.map"
        mapfile -t wanted < <(sed 's/^/-Wl,-u,/' "$exports")
        "$zig" cc -target "$zig_target" -O2 -shared -s "${wanted[@]}" "$@" -lunwind \
            "-Wl,--version-script=$output.map,-soname,${output##*/}" \
            -Wl,-z,defs,-z,noexecstack,--gc-sections -o "$output"
    else
        { echo "LIBRARY ${output##*/}" && echo EXPORTS && cat "$exports"; } >"${output%.dll}.def"
        "${binutils}gcc" -shared -static-libgcc -s "${output%.dll}.def" "$@" \
            -Wl,--gc-sections,--no-insert-timestamp \
            -lkernel32 -lntdll -luserenv -lws2_32 -ldbghelp -o "$output"
    fi
}

# Prints the functions that the C header declares.
header_functions() {
    gcc -E -P include/navwise.h | grep -oP '\bnavwise_\w+(?=\()' | LC_ALL=C sort -u
}
