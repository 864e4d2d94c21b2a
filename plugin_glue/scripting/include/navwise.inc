/**
 * Navwise: navigation for bots.
 * SPDX-License-Identifier: GPL-3.0-only
 *
 * All plugins share one world, which ends with the map, after OnMapEnd(). navwise.smx loads its
 * mesh and keeps it up to date; ask Navwise_HasMesh() before using it.
 *
 * - Areas are .nav ids, 0 for none. Distances are in Hammer units and times in seconds.
 * - A caller's bug throws an error and changes nothing. That includes NaN, infinity and a size that
 *   reaches outside the plugin's memory. An ordinary miss returns false, 0 or -1.
 * - A list of enum structs is one flat array, whose size is given in cells:
 *
 *       any links[16 * sizeof(NavwiseLink)];
 *       int count = Navwise_AreaLinks(area, links, sizeof(links));
 *       NavwiseLink link;
 *       Navwise_ListGet(links, 0, link, sizeof(link));
 *
 * To make Navwise optional, #undef REQUIRE_EXTENSIONS before including this file, and ask
 * Navwise_IsAvailable() before any native.
 */

#if defined _navwise_included
 #endinput
#endif
#define _navwise_included

#include <navwise/extension>
#include <navwise/lists>
#include <navwise/forwards>
#include <navwise/world>
#include <navwise/files>
#include <navwise/settings>
#include <navwise/mesh>
#include <navwise/areas>
#include <navwise/terrain>
#include <navwise/nests>
#include <navwise/picks>
#include <navwise/bots>
#include <navwise/hazards>
#include <navwise/paths>
#include <navwise/costs>
#include <navwise/annotations>
#include <navwise/queries>
#include <navwise/followers>
#include <navwise/searches>
#include <navwise/goals>
#include <navwise/views>
#include <navwise/observations>
#include <navwise/recording>
#include <navwise/watch>

/**
 * Returns whether this plugin can call Navwise's natives. LibraryExists() does not tell: SourceMod
 * does not bind the natives of a running plugin to an extension that is loaded after it.
 *
 * @return              True if the natives are bound and the extension is running.
 */
stock bool Navwise_IsAvailable()
{
	// SourceMod reports only on a native that the plugin calls. The call gives 0 during an unload.
	char version[8];
	return GetFeatureStatus(FeatureType_Native, "Navwise_Version") == FeatureStatus_Available
		&& Navwise_Version(version, sizeof(version)) > 0;
}
