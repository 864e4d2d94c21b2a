# shellcheck shell=bash
# What every build of the extension shares. Sourced from the repository's root.

# The shim uses C++ as a language only, so that it needs no C++ library on the server.
# shellcheck disable=SC2034 # For the scripts that source this.
extension_flags=(-std=c++17 -fvisibility=hidden -fno-exceptions -fno-rtti -fno-threadsafe-statics
    -I. -Iplugin_glue/extension)

# Prints a source file that includes all the others: they compile fastest as one.
extension_source() {
    printf '#include "%s"\n' plugin_glue/extension/*.cpp plugin_glue/extension/natives/*.cpp
}
