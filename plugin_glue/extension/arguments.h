// A plugin's arguments, checked and turned into C++ values.
//
//   In a native's body   In the include                  Notes
//   int32_t, uint32_t    int, an enum
//   float, bool          float, bool
//   const char *         const char[] text               must end inside the plugin's memory
//   Text                 char[] buffer, int maxlen       written with set()
//   T &                  int &x, float v[3]              an output; NULL_VECTOR is refused
//                        any s[sizeof(T)]                the compiler then checks the enum struct
//   const T &            the same, const                 copied, so it may also be the output
//   const T *            const float v[3]                null for NULL_VECTOR
//   Array<T>             [const] any[] a, int cells      T may be const, and several cells long
//   Array<const char>    const char[] a, int bytes
//   Options<T>           const any s[sizeof(T)]          an enum struct that may grow
//   Arguments &          nothing                         for a native that checks more itself
#pragma once

#include "lists.h"
#include "sourcemod.h"

#include <string.h>

namespace shim {

// One call's arguments, taken from left to right. After the first fault it yields zeros and nulls.
class Arguments {
  public:
    Arguments(sm::PluginContext *context, const sm::Cell *params)
        : context(context), params(params) {}

    sm::Cell cell();
    // An address, with `size` bytes behind it.
    void *block(size_t size);
    // An address and then its length, in units of `unit` bytes: 1 or a cell. Sets `size` in bytes.
    void *counted_block(size_t unit, bool is_output, size_t &size);
    const char *text();
    // An address, of a struct that starts with its size in bytes and must fit in `capacity`.
    void copy_options(void *copy, size_t capacity);
    bool is_null_vector(const void *pointer) { return pointer == context->null_vector(); }
    // NULL_VECTOR is an ordinary variable of the plugin, so a write would change its value for good.
    void refuse_null_vector(const void *output);

    // Whether `size` bytes from an address that was taken lie inside the plugin's memory.
    bool spans(const void *start, uint64_t size);

    // The list of structs that the native is to fill, if it has one.
    List output_list{};

    // Blames the argument taken last.
    void refuse(const char *cause);
    const char *fault() const { return message[0] ? message : nullptr; }

  private:
    void *resolve(sm::Cell address, int64_t size, size_t alignment);

    sm::PluginContext *context;
    const sm::Cell *params;
    int taken = 0;
    // The first address that was taken, and where it lies.
    sm::Cell first_address = 0;
    const char *first_block = nullptr;
    char message[128] = "";
};

template <class T> struct Array {
    T *data;
    // In items, not cells.
    uint32_t size;

    // For a list that the library lets a caller leave out.
    T *or_null() const { return size ? data : nullptr; }
};

struct Text {
    char *data;
    uint32_t size;

    // Copies what fits without splitting a UTF-8 character. Returns the bytes written, less the NUL.
    int32_t set(const char *text) const;
};

// A struct whose first field, `struct_size`, tells how much of it the plugin was compiled with.
// In the copy the remaining fields are 0; the library ignores them and uses their defaults.
template <class T> struct Options {
    const T *pointer;

    operator const T *() const { return pointer; }
    const T *operator->() const { return pointer; }
};

// Takes one parameter's cells in its constructor, yields it in get().
template <class T> struct Parameter;

template <class T> struct Taken {
    T value{};

    T get() const { return value; }
};

template <class T> struct Bits : Taken<T> {
    explicit Bits(Arguments &arguments) {
        const sm::Cell cell = arguments.cell();
        memcpy(&this->value, &cell, sizeof cell);
    }
};

template <> struct Parameter<int32_t> : Bits<int32_t> { using Bits::Bits; };
template <> struct Parameter<uint32_t> : Bits<uint32_t> { using Bits::Bits; };
template <> struct Parameter<float> : Bits<float> { using Bits::Bits; };

template <> struct Parameter<bool> : Taken<bool> {
    explicit Parameter(Arguments &arguments) { value = arguments.cell() != 0; }
};

template <> struct Parameter<const char *> : Taken<const char *> {
    explicit Parameter(Arguments &arguments) { value = arguments.text(); }
};

template <class T> constexpr bool IS_CONST = false;
template <class T> constexpr bool IS_CONST<const T> = true;

template <class T> struct Parameter<Array<T>> : Taken<Array<T>> {
    explicit Parameter(Arguments &arguments) {
        static_assert(sizeof(T) == 1 || alignof(T) == sizeof(sm::Cell), "bytes or whole cells");
        size_t size = 0;
        this->value.data =
            static_cast<T *>(arguments.counted_block(alignof(T), !IS_CONST<T>, size));
        this->value.size = static_cast<uint32_t>(size / sizeof(T));
        // Most likely a count of items, given where the count of cells belongs.
        if (size % sizeof(T) != 0) arguments.refuse("is not the cells of a whole number of items");
        if (!IS_CONST<T> && sizeof(T) > sizeof(sm::Cell) && size > 0)
            arguments.output_list = {this->value.data, size, sizeof(T)};
    }
};

template <> struct Parameter<Arguments &> {
    Arguments *arguments;

    explicit Parameter(Arguments &all) : arguments(&all) {}
    Arguments &get() const { return *arguments; }
};

template <> struct Parameter<Text> : Taken<Text> {
    explicit Parameter(Arguments &arguments) {
        const Array<char> buffer = Parameter<Array<char>>(arguments).get();
        value = {buffer.data, buffer.size};
    }
};

template <class T> struct Parameter<T &> : Taken<T *> {
    explicit Parameter(Arguments &arguments) {
        static_assert(alignof(T) == sizeof(sm::Cell), "a plugin's variables are whole cells");
        this->value = static_cast<T *>(arguments.block(sizeof(T)));
        arguments.refuse_null_vector(this->value);
    }
    T &get() const { return *this->value; }
};

template <class T> struct Parameter<const T &> {
    T copy{};
    const T *source;

    explicit Parameter(Arguments &arguments)
        : source(static_cast<const T *>(arguments.block(sizeof(T)))) {
        if (source) memcpy(&copy, source, sizeof copy);
    }
    const T &get() const { return copy; }
};

template <class T> struct Parameter<const T *> : Parameter<const T &> {
    bool absent;

    explicit Parameter(Arguments &arguments)
        : Parameter<const T &>(arguments), absent(arguments.is_null_vector(this->source)) {}
    const T *get() const { return absent ? nullptr : &this->copy; }
};

template <class T> struct Parameter<Options<T>> {
    T copy{};

    explicit Parameter(Arguments &arguments) { arguments.copy_options(&copy, sizeof copy); }
    Options<T> get() const { return {&copy}; }
};

} // namespace shim
