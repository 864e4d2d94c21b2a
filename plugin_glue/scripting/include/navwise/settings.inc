/**
 * Navwise: settings, by the keys of navwise.cfg.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_settings_included
 #endinput
#endif
#define _navwise_settings_included

#include <navwise/extension>

/**
 * Names the map and the mission whose sections of the settings file apply.
 *
 * @param map           Name or path of the map, or "".
 * @param mission       Name or path of the popfile, or "".
 * @error               A name of more than 4096 bytes.
 */
native void Navwise_SettingsSelect(const char[] map, const char[] mission);

/**
 * Retrieves the name that a map or a mission has in settings sections, journals and replays:
 * "mvm_decoy" for "workshop/mvm_decoy.ugc123" or "maps/mvm_decoy.bsp".
 *
 * @param path          Name or path.
 * @param buffer        Buffer for the name, without folders, workshop number or extension.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 * @error               A path of more than 4096 bytes.
 */
native int Navwise_BareName(const char[] path, char[] buffer, int maxlen);

/**
 * Sets one setting until the map ends. The value overrides the file's defaults and map sections,
 * but not its mission sections.
 *
 * @param key           Key, such as "policy".
 * @param value         Value, as it would stand in the file.
 * @param error         Buffer for the cause, if the key or the value is refused.
 * @param maxlen        Size of the buffer.
 * @return              True on success. On false nothing has changed.
 */
native bool Navwise_SettingsSet(const char[] key, const char[] value, char[] error = "", int maxlen = 0);

/**
 * Removes a value that was set with Navwise_SettingsSet().
 *
 * @param key           Key.
 * @error               Unknown key.
 */
native void Navwise_SettingsUnset(const char[] key);

/**
 * Retrieves the current value of one setting.
 *
 * @param key           Key.
 * @param buffer        Buffer for the value.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 * @error               Unknown key.
 */
native int Navwise_SettingsGet(const char[] key, char[] buffer, int maxlen);
