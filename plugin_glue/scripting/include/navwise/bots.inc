/**
 * Navwise: a bot of your own, and its spawns, deaths and stucks.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_bots_included
 #endinput
#endif
#define _navwise_bots_included

#include <navwise/extension>

/** A position, and its area if you know it. */
enum struct NavwisePlace
{
	int area;                       /**< 0 for the nearest unblocked area */
	float position[3];
}

/**
 * A bot as it is now. Fill it with Navwise_BotInit() first. The fields from step_height on
 * are its movement profile. A field that is -1.0 takes the value of the setting
 * with the same name.
 */
enum struct NavwiseBot
{
	int struct_size;
	int number;                     /**< Its client index, or any other from 0 to 255; -1 for none.
	                                     It needs one to reserve paths and to have goals */
	int team;                       /**< With 0 it knows of no hazards or reservations, and may enter
	                                     any spawn room */
	int area;                       /**< The area that it stands on; 0 for the nearest */
	float position[3];
	bool ignores_smoke;
	float step_height;
	float jump_height;
	float max_drop;
	float jump_multiplier;
	float ladder_multiplier;
	float crouch_multiplier;
	float avoid_multiplier;
	float waypoint_margin;
	float hull_width;
	float hull_height;
	float jump_length;
}

/**
 * Fills a bot with the defaults: no number, no team and the settings' movement profile.
 *
 * @param bot           NavwiseBot to fill.
 * @param size          Leave this out.
 */
native void Navwise_BotInit(any bot[sizeof(NavwiseBot)], int size = sizeof(NavwiseBot));

/**
 * Says that a bot has spawned: it has all its patience, and no goal, reservation or stuck episode.
 *
 * @param bot           Bot number.
 * @error               Invalid bot number.
 */
native void Navwise_BotSpawned(int bot);

/**
 * Says that a bot has died: its goal and reservations end, and a death is charged to its area.
 *
 * @param bot           Bot number.
 * @param position      Where it died. With NULL_VECTOR and no area, as for a bot that only left,
 *                      nothing is charged.
 * @param area          Its area, or 0 for the nearest.
 * @return              True if a death was charged.
 * @error               Invalid bot number, or an unknown area.
 */
native bool Navwise_BotDied(int bot, const float position[3], int area = 0);

/**
 * Says that a bot is stuck. Pass on every such event: repeats are counted as one episode.
 *
 * @param bot           Bot number.
 * @param position      Where it is. It may be NULL_VECTOR if the area is given.
 * @param area          Its area, or 0 for the nearest.
 * @return              The area that a stuck was charged to; 0 if the event only extends an
 *                      episode, or the bot is dead, at spawn or off the mesh.
 * @error               Invalid bot number, an unknown area, or no mesh.
 */
native int Navwise_BotStuck(int bot, const float position[3], int area = 0);

/**
 * Fills a bot with a client's index, team and position, and the settings' movement profile.
 *
 * @param client        Client index.
 * @param bot           NavwiseBot to fill.
 */
stock void Navwise_BotFromClient(int client, NavwiseBot bot)
{
	Navwise_BotInit(bot);
	bot.number = client;
	int team = GetClientTeam(client);
	bot.team = team == 2 || team == 3 ? team : 0;
	GetClientAbsOrigin(client, bot.position);
}
