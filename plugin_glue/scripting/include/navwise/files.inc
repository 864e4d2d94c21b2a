/**
 * Navwise: handing over a mesh or a settings file.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_files_included
 #endinput
#endif
#define _navwise_files_included

#include <navwise/extension>
#include <files>

/**
 * Starts handing a file over, and drops any bytes that were not loaded.
 * All plugins share the one pending file, so load it before returning to SourceMod.
 */
native void Navwise_FileBegin();

/**
 * Adds bytes to the pending file.
 *
 * @param data          Bytes, which may include NULs.
 * @param length        Number of bytes.
 */
native void Navwise_FileAppend(const char[] data, int length);

/**
 * Makes the rest of an open file the pending file.
 *
 * @param file          File opened with "rb". It is left open.
 * @return              True on success, false on a read error.
 * @error               Invalid Handle.
 */
stock bool Navwise_FileRead(File file)
{
	static char piece[16384];
	int length;

	Navwise_FileBegin();
	while ((length = file.ReadString(piece, sizeof(piece), sizeof(piece))) > 0)
	{
		Navwise_FileAppend(piece, length);
	}
	return length == 0;
}

/**
 * Reads the pending file as a .nav and starts a new map on it: only the settings and the random
 * stream are kept. navwise.smx loads each map's mesh.
 *
 * @param name          The file's name, for messages.
 * @param error         Buffer for the cause, if the file is refused.
 * @param maxlen        Size of the buffer.
 * @return              True on success. On false the world is as it was.
 */
native bool Navwise_MeshLoad(const char[] name, char[] error = "", int maxlen = 0);

/**
 * Reads the pending file as settings, in place of the last. They stay through map changes.
 * navwise.smx loads configs/navwise.cfg.
 *
 * @param name          The file's name, for messages.
 * @param error         Buffer for the line and the cause, if the file is refused.
 * @param maxlen        Size of the buffer.
 * @return              True on success. On false the previous settings stay.
 */
native bool Navwise_SettingsLoad(const char[] name, char[] error = "", int maxlen = 0);
