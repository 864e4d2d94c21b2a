/* Wine 8 lacks bcryptprimitives.dll, from which Rust's standard library imports ProcessPrng.
 * The tests put this stand-in on wine's path; it is never shipped. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T size) {
    return RtlGenRandom(bytes, (ULONG)size);
}
