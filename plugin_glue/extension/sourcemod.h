// The few SourceMod interfaces that the extension calls, by their binary layout.
//
// SourceMod on Windows follows MSVC's C++ ABI and our compilers do not, so no virtual class is
// declared anywhere: methods are taken from an object's table by slot number.
#pragma once

#include <stddef.h>
#include <stdint.h>

#if SM_API != 8 && SM_API != 9
#error "Define SM_API as 8 (SourceMod 1.11 and 1.12) or 9 (SourceMod 1.13)."
#endif

// The convention of an ordinary method. Variadic methods and natives are plain C calls everywhere.
#if defined(_WIN32) && !defined(_WIN64)
#define SM_METHOD __attribute__((thiscall))
#else
#define SM_METHOD
#endif

namespace sm {

using Cell = int32_t;

class Object {
  protected:
    template <class Result, class... Arguments> Result call(int slot, Arguments... arguments) {
        using Method = Result(SM_METHOD *)(Object *, Arguments...);
        return reinterpret_cast<Method>(table[slot])(this, arguments...);
    }

    // Calls a printf-like method. The text may come from a file or a plugin: it is never the format.
    template <class... Leading> void print(int slot, const char *text, Leading... leading) {
        using Method = void (*)(Object *, Leading..., const char *, ...);
        reinterpret_cast<Method>(table[slot])(this, leading..., "%s", text);
    }

  private:
    void (*const *table)();
};

// IPluginContext: the one table that differs between SourceMod versions and compilers.
class PluginContext : Object {
  public:
    // Null unless `address` is in the plugin's memory. Vouches for that one byte only.
    char *resolve(Cell address) {
        char *pointer = nullptr;
        return call<int>(LOCAL_TO_PHYS_ADDR, address, &pointer) == 0 ? pointer : nullptr;
    }

    const void *null_vector() { return call<const void *>(GET_NULL_REF, 0); }

    // Returns normally; the VM abandons the plugin's call once the native has returned.
    void report_error(const char *text) { print(REPORT_ERROR, text); }

  private:
#ifdef _WIN32
    static constexpr int DESTRUCTOR_SLOTS = 1;
#else
    static constexpr int DESTRUCTOR_SLOTS = 2;
#endif
    static constexpr int LOCAL_TO_PHYS_ADDR = DESTRUCTOR_SLOTS + (SM_API == 8 ? 18 : 11);
    static constexpr int GET_NULL_REF = DESTRUCTOR_SLOTS + (SM_API == 8 ? 35 : 17);
    static constexpr int REPORT_ERROR = DESTRUCTOR_SLOTS + (SM_API == 8 ? 47 : 23);
};

// sp_nativeinfo_t. `params[0]` counts the arguments that follow it.
struct Native {
    const char *name;
    Cell (*function)(PluginContext *, const Cell *params);
};

// IExtension: SourceMod's record of us, only ever handed back.
class Extension;

// IShareSys.
class ShareSystem : Object {
  public:
    template <class Interface> Interface *request_interface(Extension *self) {
        Interface *found = nullptr;
        return call<bool>(1, Interface::NAME, Interface::VERSION, self, &found) ? found : nullptr;
    }

    // SourceMod keeps the table, which ends with a null entry.
    void add_natives(Extension *self, const Native *table) { call<void>(2, self, table); }

    void register_library(Extension *self, const char *name) { call<void>(9, self, name); }
};

// ISourceMod.
class Core : Object {
  public:
    static constexpr const char *NAME = "ISourceMod";
    static constexpr unsigned VERSION = 14;

    const char *game_folder() { return call<const char *>(3); }
    void log_message(Extension *self, const char *text) { print(6, text, self); }
    void log_error(Extension *self, const char *text) { print(7, text, self); }
};

// The table of IExtensionInterface, which we implement. On 32-bit Windows a method pops its own
// arguments, so even an empty one needs its exact parameters.
struct ExtensionMethods {
    unsigned(SM_METHOD *api_version)(void *);
    bool(SM_METHOD *on_load)(void *, Extension *, ShareSystem *, char *error, size_t, bool late);
    void(SM_METHOD *on_unload)(void *);
    void(SM_METHOD *on_all_loaded)(void *);
    void(SM_METHOD *on_pause_change)(void *, bool);
    bool(SM_METHOD *query_interface_drop)(void *, void *);
    void(SM_METHOD *notify_interface_drop)(void *, void *);
    bool(SM_METHOD *query_running)(void *, char *error, size_t);
    bool(SM_METHOD *is_metamod_extension)(void *);
    const char *(SM_METHOD *name)(void *);
    const char *(SM_METHOD *url)(void *);
    const char *(SM_METHOD *log_tag)(void *);
    const char *(SM_METHOD *author)(void *);
    const char *(SM_METHOD *version)(void *);
    const char *(SM_METHOD *description)(void *);
    const char *(SM_METHOD *date)(void *);
    void(SM_METHOD *on_map_start)(void *, void *edicts, int edict_count, int max_clients);
    void(SM_METHOD *on_dependencies_dropped)(void *);
    void(SM_METHOD *on_map_end)(void *);
};

} // namespace sm
