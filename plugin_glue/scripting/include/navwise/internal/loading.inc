/**
 * Navwise: noticing that the mesh has changed, or need not.
 *
 * Internal: only navwise.smx needs this file, and any release may change it.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_loading_included
 #endinput
#endif
#define _navwise_loading_included

#include <navwise/extension>

/**
 * Counts the times that any plugin has loaded or built a mesh, or started the world afresh.
 *
 * @return              The count.
 */
native int Navwise_MeshSerial();

/**
 * Compares the pending file with the one from which the mesh in use was loaded. If they are the
 * same, the file is dropped.
 *
 * @return              True if they are the same.
 */
native bool Navwise_MeshMatchesFile();
