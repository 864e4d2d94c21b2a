/**
 * Navwise: the overlays of penalties and searches.
 *
 * Internal: only navwise.smx needs this file, and any release may change it.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_overlays_included
 #endinput
#endif
#define _navwise_overlays_included

#include <navwise/extension>
#include <navwise/searches>

/** A search to draw or describe. */
enum struct NavwiseSearchView
{
	NavwiseSearch search;
	int team;                           /**< Whose hazards and reservations count */
	float position[3];                  /**< Where the bot would stand */
	float threat[3];                    /**< The enemy, whom an attack also advances on, or the grenade */
}

/**
 * Draws the penalised areas around a position in as many beams as fit: red and crossed when
 * stuck-prone, with a post when avoided; yellow with fewer stucks; blue with deaths alone.
 *
 * @param position      Position.
 * @param beams         List of NavwiseBeam to fill.
 * @param size          Size of the list in cells.
 * @return              Number of beams written.
 * @error               No mesh.
 */
native int Navwise_ViewPenaltyBeams(const float position[3], any[] beams, int size);

/**
 * Gives the totals of stucks and deaths, then a line for each of the 20 worst areas.
 *
 * @param buffer        Buffer to fill.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 */
native int Navwise_ViewPenaltyText(char[] buffer, int maxlen);

/**
 * Draws a search's pick in green and a cross on the areas that it skips, in as many beams as fit.
 * No random number is drawn from the world.
 *
 * @param view          NavwiseSearchView.
 * @param beams         List of NavwiseBeam to fill.
 * @param size          Size of the list in cells.
 * @return              Number of beams written.
 * @error               No mesh, an unknown search or team, or a search for cover without visibility.
 */
native int Navwise_ViewSearchBeams(const any view[sizeof(NavwiseSearchView)], any[] beams, int size);

/**
 * Describes a search in words: the pick, then a line for each reason to skip.
 *
 * @param view          NavwiseSearchView.
 * @param buffer        Buffer to fill.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 * @error               No mesh, an unknown search or team, or a search for cover without visibility.
 */
native int Navwise_ViewSearchText(const any view[sizeof(NavwiseSearchView)], char[] buffer, int maxlen);
