#include "pin.h"

#ifdef _WIN32
// Declared here because <windows.h> defines macros that clash with the shim's names.
extern "C" {
__declspec(dllimport) int __stdcall GetModuleHandleExA(unsigned long, const void *, void **);
__declspec(dllimport) int __stdcall FreeLibrary(void *);
}
#else
#include <dlfcn.h>
#endif

namespace shim {

static void *own_reference;

bool pin_library() {
    if (own_reference) return false;
#ifdef _WIN32
    const unsigned long GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS = 4;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &own_reference, &own_reference);
#else
    Dl_info self;
    if (dladdr(&own_reference, &self)) own_reference = dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD);
#endif
    return true;
}

void unpin_library() {
    if (!own_reference) return;
#ifdef _WIN32
    FreeLibrary(own_reference);
#else
    dlclose(own_reference);
#endif
    own_reference = nullptr;
}

} // namespace shim
