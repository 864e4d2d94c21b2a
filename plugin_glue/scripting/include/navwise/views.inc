/**
 * Navwise: the what-if view as data, and overlays as lines to draw.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_views_included
 #endinput
#endif
#define _navwise_views_included

#include <navwise/extension>

/** What a mark of the what-if view stands for. */
enum NavwiseMarkKind
{
	NAVWISE_MARK_SPHERE = 0,            /**< The sphere of radius min_distance around the bomb */
	NAVWISE_MARK_AREA = 1,              /**< An area in the band and outside spawn rooms */
	NAVWISE_MARK_SENTRY_HINT = 2,       /**< A sentry hint on such an area */
	NAVWISE_MARK_TELEPORTER_HINT = 3,   /**< A teleporter hint on such an area */
	NAVWISE_MARK_NEST = 4,              /**< A nest on such an area */
	NAVWISE_MARK_CLOSE_NEST = 5         /**< A nest on such an area, but inside the sphere */
};

/** An overlay. */
enum NavwiseView
{
	NAVWISE_VIEW_WHAT_IF = 0,           /**< The what-if view for a bomb at the position */
	NAVWISE_VIEW_DISTANCE = 1,          /**< Areas from green at the hatch to red at the far end */
	NAVWISE_VIEW_FLOW_RED = 2,          /**< Arrows along RED's flow */
	NAVWISE_VIEW_FLOW_BLUE = 3          /**< Arrows along BLU's flow */
};

/** One thing in the what-if view. */
enum struct NavwiseMark
{
	NavwiseMarkKind kind;
	float position[3];
	int area;                           /**< The area that it is or lies on */
	int color;                          /**< 0xRRGGBB */
}

/** One line of an overlay. */
enum struct NavwiseBeam
{
	float from[3];
	float to[3];
	int color;                          /**< 0xRRGGBB */
}

/**
 * Lists the what-if view for one bomb. It is empty if the policy would ignore a bomb there.
 *
 * @param bomb          Where the bomb would be.
 * @param marks         List of NavwiseMark to fill.
 * @param size          Size of the list in cells.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of marks written.
 * @error               No mesh.
 */
native int Navwise_ViewWhatIf(const float bomb[3], any[] marks, int size, int &total = 0);

/**
 * Draws an overlay around a position in as many beams as fit, the most useful first.
 *
 * @param view          Which overlay.
 * @param position      Position.
 * @param beams         List of NavwiseBeam to fill.
 * @param size          Size of the list in cells.
 * @return              Number of beams written.
 * @error               No mesh, or an unknown view.
 */
native int Navwise_ViewBeams(NavwiseView view, const float position[3], any[] beams, int size);
