// Keeps this library mapped while SourceMod may still hold pointers into it.
//
// `sm exts reload` closes an extension and opens its file again, but keeps the old table of natives
// and leaves plugins bound to the old functions. If the file was replaced, or is mapped at another
// address, the next use of either crashes the server. A reference of our own prevents that: the
// close unmaps nothing, and the open finds the copy that is already running.
#pragma once

namespace shim {

// Adds our reference to the library. Returns false if it was still held, which means a reload.
bool pin_library();

// Drops that reference. SourceMod must still hold its own, as this code is running.
void unpin_library();

} // namespace shim
