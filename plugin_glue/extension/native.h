// What a file under natives/ is written with. Every such file is built and registers itself.
//
//     NATIVE(Navwise_AreaInfo, uint32_t area, NavwiseArea &info) {
//         return done(navwise_area_info(world(), area, &info));
//     }
//
// A native has its C function's name, in SourcePawn's spelling, and no world among its arguments.
// The body runs only when every argument has passed its checks; arguments.h lists the types.
#pragma once

#include "arguments.h"
#include "world.h"

namespace shim {

// What a native hands back: a value, or an error to throw in the plugin.
struct Reply {
    sm::Cell value = 0;
    const char *error = nullptr;

    Reply(int32_t number) : value(number) {}
    Reply(uint32_t number) : value(static_cast<sm::Cell>(number)) {}
    Reply(bool truth) : value(truth) {}
    Reply(float number) { memcpy(&value, &number, sizeof value); }
    // A pointer would otherwise pass for a bool.
    Reply(const void *) = delete;
};

// Throws `cause`, which must outlive the call.
Reply fail(const char *cause);

// An error throws the library's message. Otherwise: true when done, false for any other outcome.
Reply done(int32_t status);

// An error throws. Otherwise `value`, which is read after the call that fills it.
template <class T> Reply answer(int32_t status, const T &value) {
    return status < 0 ? done(status) : Reply(value);
}

// The same, but any outcome other than done gives `miss`.
template <class T> Reply answer(int32_t status, const T &value, Reply miss) {
    return status > 0 ? miss : answer(status, value);
}

// For errors that are no bug of the caller, such as a bad file: false, with the cause in `error`.
Reply done_or_explain(int32_t status, Text error);

// Calls `function(leading..., out, capacity, needed)`. A short array takes what fits, as with
// SourceMod's own natives: the reply is the count written, and `total` the count there is.
template <class T, class Function, class... Leading>
Reply fill_list(Array<T> out, int32_t &total, Function function, Leading... leading) {
    size_t needed = 0;
    const int32_t status = function(leading..., out.data, out.size, &needed);
    if (status < 0 && status != NAVWISE_ERROR_SHORT_BUFFER) return done(status);
    total = static_cast<int32_t>(needed);
    return needed < out.size ? static_cast<uint32_t>(needed) : out.size;
}

// The same for text. The reply is the bytes written, less the NUL.
template <class Function, class... Leading>
Reply fill_text(Text out, Function function, Leading... leading) {
    const int32_t status = function(leading..., out.data, out.size, nullptr);
    if (status < 0 && status != NAVWISE_ERROR_SHORT_BUFFER) return done(status);
    return static_cast<uint32_t>(strnlen(out.data, out.size));
}

// Fills an enum struct with the library's defaults, at the size that the plugin was compiled with.
template <class T> Reply init_options(Array<uint32_t> out, int32_t (*init)(T *, size_t)) {
    return done(init(reinterpret_cast<T *>(out.data), out.size * sizeof(sm::Cell)));
}

// A plugin's path as the system needs it. Plugins count from the game's folder, which is not the
// server's working directory. The result lasts until the next call.
const char *game_path(const char *path);

using Dispatch = Reply (*)(Arguments &);
sm::Cell run_native(const char *name, Dispatch, sm::PluginContext *, const sm::Cell *params);

// A constructor, since only between braces are arguments evaluated from left to right.
template <class... Types> struct Invocation {
    Reply reply = 0;

    Invocation(Arguments &arguments, Reply (*body)(Types...), Parameter<Types>... parameters) {
        reply = arguments.fault() ? fail(arguments.fault()) : body(parameters.get()...);
    }
};

template <class... Types> Reply invoke(Arguments &arguments, Reply (*body)(Types...)) {
    return Invocation<Types...>{arguments, body, Parameter<Types>(arguments)...}.reply;
}

struct Registration {
    explicit Registration(sm::Native native);
};

// Every registered native, then a null entry. Null if there are more than the table holds.
const sm::Native *native_table();

} // namespace shim

using namespace shim;

#define NATIVE(name, ...)                                                                          \
    static shim::Reply name(__VA_ARGS__);                                                          \
    static const shim::Registration name##_registration(                                           \
        {#name, [](sm::PluginContext *context, const sm::Cell *params) {                           \
             const shim::Dispatch dispatch = [](shim::Arguments &arguments) {                      \
                 return shim::invoke(arguments, name);                                             \
             };                                                                                    \
             return shim::run_native(#name, dispatch, context, params);                            \
         }});                                                                                      \
    static shim::Reply name(__VA_ARGS__)
