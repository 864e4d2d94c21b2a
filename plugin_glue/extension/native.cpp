#include "native.h"

#include <stdio.h>

namespace shim {

static constexpr size_t MAX_NATIVES = 511;
// Filled while the library is being opened, and kept by SourceMod until it is closed.
static sm::Native natives[MAX_NATIVES + 1];
static size_t native_count;

Registration::Registration(sm::Native native) {
    if (native_count < MAX_NATIVES) natives[native_count] = native;
    ++native_count;
}

const sm::Native *native_table() { return native_count <= MAX_NATIVES ? natives : nullptr; }

Reply fail(const char *cause) {
    Reply reply = 0;
    reply.error = cause;
    return reply;
}

static bool is_our_fault(int32_t status) {
    return status == NAVWISE_ERROR_PANIC || status == NAVWISE_ERROR_POISONED;
}

Reply done(int32_t status) {
    // Left in place, a poisoned world would refuse even the question whether it has a mesh.
    if (is_our_fault(status)) end_world();
    return status < 0 ? fail(navwise_last_error()) : Reply(status == NAVWISE_OK);
}

Reply done_or_explain(int32_t status, Text error) {
    if (is_our_fault(status)) return done(status);
    error.set(status < 0 ? navwise_last_error() : "");
    return status == NAVWISE_OK;
}

sm::Cell run_native(const char *name, Dispatch dispatch, sm::PluginContext *context,
                    const sm::Cell *params) {
    // SourceMod unloads an extension before the plugins that use it, whose clean-up may still call.
    // An error would cut that clean-up short, and real work could start a thread in dying code.
    if (!is_running()) return 0;

    Arguments arguments(context, params);
    const Reply reply = dispatch(arguments);
    if (reply.error) {
        char message[1024];
        snprintf(message, sizeof message, "%s: %s", name, reply.error);
        context->report_error(message);
    } else if (arguments.output_list.data && reply.value > 0) {
        remember_list(arguments.output_list);
    }
    return reply.value;
}

} // namespace shim
