// Loads the library, records with it, and unloads it. Nothing of it may stay in the process, or a
// reloaded extension would run the old code.
#include <navwise.h>

#include <dlfcn.h>
#include <stdio.h>

#define CALL(name, ...) ((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__)

int main(int count, char **arguments) {
    void *library = count == 3 ? dlopen(arguments[1], RTLD_NOW) : NULL;
    NavwiseWorld world;
    if (!library || CALL(navwise_world_create, &world) != NAVWISE_OK ||
        CALL(navwise_recording_start, world, arguments[2], 66, 10) != NAVWISE_OK ||
        CALL(navwise_shutdown, ) != NAVWISE_OK || dlclose(library) != 0)
        return 2;
    puts(dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD) ? "still loaded" : "unloaded");
    return 0;
}
