/* Stands in for SourceMod on any of the four platforms: host EXTENSION API.
 *
 * It reads one command a line and answers each with the "log", "logerror", "throw" and "data" lines
 * that it caused, then a line "= RESULT". Texts and memory travel as hex.
 *
 *   load | reload | unload | drop | close | mapstart | mapend | mapped | natives | describe
 *   poke ADDRESS HEX | peek ADDRESS BYTES | call NATIVE CELL...
 */
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define open_library(path) ((void *)LoadLibraryA(path))
#define find_symbol(library, name) ((Slot)GetProcAddress(library, name))
#define close_library(library) FreeLibrary(library)
#define is_mapped(path) (GetModuleHandleA(path) != NULL)
#define ON_THIS_COMPILER(itanium, msvc) msvc
#else
#include <dlfcn.h>
#include <malloc.h>
#define open_library(path) dlopen(path, RTLD_NOW)
#define find_symbol(library, name) ((Slot)dlsym(library, name))
/* Trimmed, or freed memory that glibc holds on to would look like a leak. */
#define close_library(library) (dlclose(library), malloc_trim(0))
#define ON_THIS_COMPILER(itanium, msvc) itanium
static bool is_mapped(const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    if (library) dlclose(library);
    return library;
}
#endif

#if defined(_WIN32) && !defined(_WIN64)
#define METHOD __attribute__((thiscall))
#else
#define METHOD
#endif

typedef void (*Slot)(void);
typedef struct {
    Slot *table;
} Object;
typedef struct {
    const char *name;
    int32_t (*function)(Object *, const int32_t *);
} Native;

enum { SLOTS = 64, MEMORY_BYTES = 1 << 20, MAX_ARGUMENTS = 32 };

static Slot context_table[SLOTS], share_table[SLOTS], core_table[SLOTS], record_table[SLOTS];
static Object context = {context_table}, share = {share_table}, core = {core_table};
static Object record = {record_table};

/* On the heap, so that valgrind sees a step outside it. NULL_VECTOR is at address 0. */
static char *memory;
static void *library;
static Object *extension;
static const Native *natives;
static const char *library_name = "";

static void die(const char *cause) {
    fprintf(stderr, "host: %s\n", cause);
    exit(1);
}

static void unexpected_slot(void) { die("the extension called a slot that it should not"); }

static void print_hex(const char *label, const char *bytes, size_t size) {
    printf("%s ", label);
    for (size_t i = 0; i < size; i++) printf("%02x", (unsigned char)bytes[i]);
    putchar('\n');
}

#define PRINT_FORMATTED(label, format)                                                             \
    char text[4096];                                                                               \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    vsnprintf(text, sizeof text, format, arguments);                                               \
    va_end(arguments);                                                                             \
    print_hex(label, text, strlen(text))

static METHOD int local_to_phys_addr(Object *self, int32_t address, char **pointer) {
    if (self != &context) die("a wrong plugin context");
    if (address < 0 || address >= MEMORY_BYTES) return 5;
    *pointer = memory + address;
    return 0;
}

static METHOD void *get_null_ref(Object *self, int kind) {
    return self == &context && kind == 0 ? memory : NULL;
}

static void report_error(Object *self, const char *format, ...) {
    if (self != &context) die("a wrong plugin context");
    PRINT_FORMATTED("throw", format);
}

static void log_message(Object *self, Object *from, const char *format, ...) {
    if (self != &core || from != &record) die("wrong objects in LogMessage");
    PRINT_FORMATTED("log", format);
}

static void log_error(Object *self, Object *from, const char *format, ...) {
    if (self != &core || from != &record) die("wrong objects in LogError");
    PRINT_FORMATTED("logerror", format);
}

/* As on a server, it is not the working directory. */
static METHOD const char *get_game_path(Object *self) { return self == &core ? "tf" : NULL; }

static METHOD bool request_interface(Object *self, const char *name, unsigned version, Object *from,
                                     Object **found) {
    *found = &core;
    return self == &share && from == &record && !strcmp(name, "ISourceMod") && version <= 14;
}

static METHOD void add_natives(Object *self, Object *from, const Native *table) {
    if (self != &share || from != &record) die("wrong objects in AddNatives");
    natives = table;
}

static METHOD void register_library(Object *self, Object *from, const char *name) {
    if (self != &share || from != &record) die("wrong objects in RegisterLibrary");
    library_name = name;
}

static void lay_out_tables(unsigned api) {
    for (int i = 0; i < SLOTS; i++)
        context_table[i] = share_table[i] = core_table[i] = record_table[i] = unexpected_slot;
    const bool old = api == 8;
    context_table[old ? ON_THIS_COMPILER(20, 19) : ON_THIS_COMPILER(13, 12)] = (Slot)local_to_phys_addr;
    context_table[old ? ON_THIS_COMPILER(37, 36) : ON_THIS_COMPILER(19, 18)] = (Slot)get_null_ref;
    context_table[old ? ON_THIS_COMPILER(49, 48) : ON_THIS_COMPILER(25, 24)] = (Slot)report_error;
    share_table[1] = (Slot)request_interface;
    share_table[2] = (Slot)add_natives;
    share_table[9] = (Slot)register_library;
    core_table[3] = (Slot)get_game_path;
    core_table[6] = (Slot)log_message;
    core_table[7] = (Slot)log_error;
}

#define SLOT(number, Result, ...) ((Result(METHOD *)(Object *, ##__VA_ARGS__))extension->table[number])

static void load(const char *path, unsigned api) {
    if (!(library = open_library(path))) die("the extension does not load");
    extension = ((Object * (*)(void)) find_symbol(library, "GetSMExtAPI"))();
    if (SLOT(0, unsigned)(extension) != api) die("a wrong API version");
    if (SLOT(8, bool)(extension)) die("it claims to need Metamod");
    char error[256] = "";
    if (!SLOT(1, bool, Object *, Object *, char *, size_t, bool)(extension, &record, &share, error,
                                                                 sizeof error, true))
        die(error);
    SLOT(3, void)(extension);
    SLOT(4, void, bool)(extension, false);
    if (SLOT(5, bool, void *)(extension, &core)) die("it would let an interface go");
    SLOT(6, void, void *)(extension, &core);
    if (!SLOT(7, bool, char *, size_t)(extension, NULL, 0)) die("it is not running");
}

static long next_number(void) {
    const char *word = strtok(NULL, " \n");
    if (!word) die("a number is missing");
    return strtol(word, NULL, 10);
}

static int32_t call(void) {
    const char *name = strtok(NULL, " \n");
    /* Sized exactly, again for valgrind. */
    int32_t cells[1 + MAX_ARGUMENTS] = {0};
    for (const char *word; cells[0] < MAX_ARGUMENTS && (word = strtok(NULL, " \n"));)
        cells[++cells[0]] = (int32_t)strtol(word, NULL, 10);
    const size_t size = (size_t)(1 + cells[0]) * sizeof *cells;
    int32_t *params = memcpy(malloc(size), cells, size);

    const Native *native = natives;
    while (native->name && strcmp(native->name, name)) native++;
    if (!native->name) die("no such native");
    const int32_t result = native->function(&context, params);
    free(params);
    return result;
}

static void poke(void) {
    char *to = memory + next_number();
    for (const char *hex = strtok(NULL, " \n"); hex && *hex; hex += 2)
        *to++ = (char)strtol((char[]){hex[0], hex[1], 0}, NULL, 16);
}

int main(int argc, char **argv) {
    if (argc != 3) die("usage: host EXTENSION API");
    const char *path = argv[1];
    const unsigned api = (unsigned)atoi(argv[2]);
    lay_out_tables(api);
    memory = calloc(1, MEMORY_BYTES);

    static char line[2 * MEMORY_BYTES + 64];
    while (fgets(line, sizeof line, stdin)) {
        const char *command = strtok(line, " \n");
        int32_t result = 0;
        if (!strcmp(command, "load")) {
            load(path, api);
        } else if (!strcmp(command, "reload")) {
            /* As `sm exts reload` does it: no "drop", and the first table of natives stays in use. */
            const Native *first = natives;
            SLOT(2, void)(extension);
            close_library(library);
            load(path, api);
            natives = first;
        } else if (!strcmp(command, "unload")) {
            SLOT(2, void)(extension);
        } else if (!strcmp(command, "drop")) {
            SLOT(17, void)(extension);
        } else if (!strcmp(command, "close")) {
            close_library(library);
            natives = NULL;
        } else if (!strcmp(command, "mapstart")) {
            SLOT(16, void, void *, int, int)(extension, NULL, 2048, 32);
        } else if (!strcmp(command, "mapend")) {
            SLOT(18, void)(extension);
        } else if (!strcmp(command, "mapped")) {
            result = is_mapped(path);
        } else if (!strcmp(command, "natives")) {
            for (const Native *native = natives; native->name; native++)
                print_hex("data", native->name, strlen(native->name));
        } else if (!strcmp(command, "describe")) {
            print_hex("data", library_name, strlen(library_name));
            for (int slot = 9; slot <= 15; slot++) {
                const char *text = SLOT(slot, const char *)(extension);
                print_hex("data", text, strlen(text));
            }
        } else if (!strcmp(command, "poke")) {
            poke();
        } else if (!strcmp(command, "peek")) {
            const char *from = memory + next_number();
            print_hex("data", from, (size_t)next_number());
        } else if (!strcmp(command, "call")) {
            result = call();
        } else {
            die("an unknown command");
        }
        printf("= %ld\n", (long)result);
        fflush(stdout);
    }
    if (natives) {
        SLOT(2, void)(extension);
        SLOT(17, void)(extension);
        close_library(library);
    }
    free(memory);
    return 0;
}
