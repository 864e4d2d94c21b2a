/**
 * Navwise: what a .nav file says about an area besides its shape and links.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_annotations_included
 #endinput
#endif
#define _navwise_annotations_included

#include <navwise/extension>
#include <navwise/mesh>

/** The bits of a hiding spot's flags. */
enum
{
	NAVWISE_HIDING_IN_COVER = 1,        /**< In a corner with hard cover */
	NAVWISE_HIDING_GOOD_SNIPER = 2,     /**< It has a good line for sniping */
	NAVWISE_HIDING_IDEAL_SNIPER = 4,    /**< It sees very far, or a large area */
	NAVWISE_HIDING_EXPOSED = 8          /**< In the open, usually on a ledge */
};

/** A place that nav_analyze found fit for hiding or sniping. */
enum struct NavwiseHidingSpot
{
	float position[3];
	int flags;                      /**< A sum of NAVWISE_HIDING bits */
}

/** An area, and how much of it is seen. */
enum struct NavwiseVisibleArea
{
	int area;
	NavwiseSight sight;
}

/**
 * Lists every other area of which anything is seen from an area.
 *
 * @param area         Area id.
 * @param areas        List of NavwiseVisibleArea to fill.
 * @param size         Size of that list in cells.
 * @param total        Set to the number there are, which may be more than fit.
 * @return             Number written.
 * @error              Unknown area, or a mesh without visibility.
 */
native int Navwise_AreaVisible(int area, any[] areas, int size, int &total = 0);

/**
 * Lists an area's hiding spots.
 *
 * @param area         Area id.
 * @param spots        List of NavwiseHidingSpot to fill.
 * @param size         Size of that list in cells.
 * @param total        Set to the number there are, which may be more than fit.
 * @return             Number written.
 * @error              Unknown area.
 */
native int Navwise_AreaHidingSpots(int area, any[] spots, int size, int &total = 0);

/**
 * Gets the name of the place that an area belongs to, such as BombsiteA.
 *
 * @param area         Area id.
 * @param buffer       Buffer for the name.
 * @param maxlen       Size of that buffer.
 * @return             Bytes written; 0 for an area of no place.
 * @error              Unknown area.
 */
native int Navwise_AreaPlaceName(int area, char[] buffer, int maxlen);

/**
 * Returns an area's spawn attribute bits in a Left 4 Dead mesh.
 *
 * @param area         Area id.
 * @return             The bits; 0 in any other mesh.
 * @error              Unknown area.
 */
native int Navwise_AreaSpawnAttributes(int area);
