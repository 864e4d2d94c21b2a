/**
 * Navwise: path followers, which walk a bot to a goal tick by tick.
 * SPDX-License-Identifier: GPL-3.0-only
 *
 * For a player bot, use the NavwiseFollower methodmap at the end. For an NPC, give it any bot number
 * above MaxClients and call the natives. navwise.smx sets the time that followers run by.
 */

#if defined _navwise_followers_included
 #endinput
#endif
#define _navwise_followers_included

#include <navwise/bots>
#include <navwise/extension>
#include <navwise/lists>
#include <navwise/mesh>
#include <navwise/paths>

/** How a follower is doing. */
enum NavwiseFollowStatus
{
	NAVWISE_FOLLOW_IDLE = 0,        /**< It has no goal: none was given, or it ended with a stop, a death,
	                                     a spawn, a new round or a new mesh */
	NAVWISE_FOLLOW_MOVING = 1,      /**< On its way, or waiting for other bodies to let it pass */
	NAVWISE_FOLLOW_ARRIVED = 2,     /**< At the goal. It sets out again if the goal moves away */
	NAVWISE_FOLLOW_OFF_PATH = 3,    /**< Pushed, fallen or teleported. A new path follows when it has landed */
	NAVWISE_FOLLOW_STUCK = 4,       /**< It could not slip free. It keeps trying, by another way if there is one */
	NAVWISE_FOLLOW_NO_WAY = 5,      /**< As near as it can get to a goal that is cut off, off the mesh or in a
	                                     deadly hazard, and waiting */
	NAVWISE_FOLLOW_OFF_MESH = 6     /**< No area is near it. It looks again now and then */
};

/** Where a follower should lead. Fill it with Navwise_FollowInit() first. */
enum struct NavwiseFollow
{
	int struct_size;
	float goal[3];
	int goal_area;                  /**< 0 for the nearest */
	float radius;                   /**< It has arrived when this much of the path is left. From 1 to 100,000 */
	bool avoid_hazards;             /**< Whether the bot's hazards are refused. If not, a deadly one is
	                                     crossed only if there is no other way */
	bool reserve;                   /**< Whether the bot reserves each path. It needs a team for that */
}

/** What a bot should do in this tick. */
enum struct NavwiseGuidance
{
	NavwiseFollowStatus status;
	float direction[3];             /**< In which to push at full speed, of length 1; zero to stand still */
	float move_to[3];               /**< A point in that direction, for a NextBot's Approach() */
	float look_at[3];               /**< A point ahead on the path, at eye height */
	bool jump;                      /**< Whether to hold the jump button */
	bool crouch;                    /**< Whether to hold the crouch button */
	float distance_left;            /**< Along the path, and on to the goal from one that stops short */
	bool repathed;                  /**< Whether this update found a new path */
}

/**
 * Fills a follower's goal with the defaults: a radius of 24, and no reservation.
 *
 * @param follow        NavwiseFollow to fill.
 * @param size          Leave this out.
 */
native void Navwise_FollowInit(any follow[sizeof(NavwiseFollow)], int size = sizeof(NavwiseFollow));

/**
 * Gives a bot's follower a goal, in place of any it had, and finds its path at once. Giving the
 * same goal again changes nothing. A bot that is a point gets the hull of the game's player.
 *
 * @param bot           NavwiseBot with a number.
 * @param follow        NavwiseFollow.
 * @return              True if the path reaches the goal. If not, the follower tries again later.
 * @error               No mesh, or an invalid bot or goal.
 */
native bool Navwise_FollowerStart(const any bot[sizeof(NavwiseBot)], const any follow[sizeof(NavwiseFollow)]);

/**
 * Moves a follower's goal. This is cheap enough for every tick: an update finds a new path when one
 * is due.
 *
 * @param bot           Bot number.
 * @param position      The goal, or NULL_VECTOR for the centre of the area.
 * @param area          The goal's area; 0 for the nearest.
 * @return              False if the bot is not following.
 * @error               Invalid bot number or place.
 */
native bool Navwise_FollowerMoveGoal(int bot, const float position[3], int area = 0);

/**
 * Says what a bot should do in this tick. Call it only while you move the bot as it says, or it
 * takes the bot for stuck. After a pause of more than a second it starts afresh.
 *
 * @param bot           Bot number.
 * @param position      The middle of its feet.
 * @param velocity      Its velocity.
 * @param on_ground     Whether it stands on something.
 * @param guidance      NavwiseGuidance to fill.
 * @return              The guidance's status.
 * @error               Invalid bot number or vector.
 */
native NavwiseFollowStatus Navwise_FollowerUpdate(int bot, const float position[3], const float velocity[3],
	bool on_ground, any guidance[sizeof(NavwiseGuidance)]);

/**
 * Ends a follower's goal, and the reservation that it made.
 *
 * @param bot           Bot number.
 * @error               Invalid bot number.
 */
native void Navwise_FollowerStop(int bot);

/**
 * Lists a follower's path, from the segment that the bot is on.
 *
 * @param bot           Bot number.
 * @param segments      List of NavwiseSegment to fill.
 * @param size          Size of that list in cells.
 * @param total         Set to the number there are, which is 0 if it has no path.
 * @return              Number of segments written.
 * @error               Invalid bot number.
 */
native int Navwise_FollowerSegments(int bot, any[] segments, int size, int &total = 0);

/**
 * Makes the links into some areas cost one follower more. The multipliers replace its earlier ones,
 * and last until the bot dies or spawns or the round ends.
 *
 * @param bot           Bot number.
 * @param multipliers   List of NavwiseMultiplier.
 * @param size          Number of cells used in that list; 0 for none.
 * @error               Invalid bot number, area or multiplier.
 */
native void Navwise_FollowerSetMultipliers(int bot, const any[] multipliers, int size);

/**
 * Tells the followers of a body that none of them is moving, so that they steer round it if the
 * setting solid_bodies makes it solid. Report it in every tick: it is forgotten after half a second.
 * NavwiseFollower does this for all players.
 *
 * @param number        From 0 to 255. Bodies and bots share these numbers.
 * @param team          Team index, or 0 for a body that is everyone's enemy.
 * @param position      The middle of its feet.
 * @param velocity      Its velocity.
 * @param width         Of its box, up to 256; 0.0 for that of the game's player.
 * @param height        Likewise.
 * @error               Invalid number, team, vector or size.
 */
native void Navwise_BodyReport(int number, int team, const float position[3], const float velocity[3],
	float width = 0.0, float height = 0.0);

/** Internal to NavwiseFollower. Per client: its arrival radius, or 0.0 for the default. */
stock float __navwise_radius[MAXPLAYERS + 1];
/** Internal to NavwiseFollower. Per client: a reference to the entity that it chases, or 0. */
stock int __navwise_chased[MAXPLAYERS + 1];
/** Internal to NavwiseFollower. Per client: the length left at the last update. */
stock float __navwise_length_left[MAXPLAYERS + 1];

/** Internal to NavwiseFollower. Reports every living player, once in a tick. */
stock void __navwise_report_players()
{
	static int reportedTick = -1;
	if (reportedTick == GetGameTickCount())
	{
		return;
	}
	reportedTick = GetGameTickCount();
	float position[3], velocity[3];
	for (int client = 1; client <= MaxClients; client++)
	{
		if (IsClientInGame(client) && IsPlayerAlive(client))
		{
			int team = GetClientTeam(client);
			GetClientAbsOrigin(client, position);
			GetEntPropVector(client, Prop_Data, "m_vecAbsVelocity", velocity);
			Navwise_BodyReport(client, team == 2 || team == 3 ? team : 0, position, velocity);
		}
	}
}

/** Internal to NavwiseFollower. Starts a client's follower, with `radius` unless the plugin has set one. */
stock bool __navwise_follow(int client, const float goal[3], float radius)
{
	if (!Navwise_HasMesh())
	{
		return false;
	}
	NavwiseBot bot;
	Navwise_BotFromClient(client, bot);
	NavwiseFollow follow;
	Navwise_FollowInit(follow);
	follow.goal = goal;
	follow.radius = __navwise_radius[client] != 0.0 ? __navwise_radius[client] : radius;
	follow.reserve = bot.team != 0;
	return Navwise_FollowerStart(bot, follow);
}

/**
 * A player bot's follower, in the manner of CBaseNPC's PathFollower. It is the client's index and no
 * handle, so there is nothing to delete. A client has one follower, which all plugins share.
 */
methodmap NavwiseFollower
{
	/**
	 * @param client        Client index of the bot.
	 */
	public NavwiseFollower(int client)
	{
		return view_as<NavwiseFollower>(client);
	}

	/** The bot's client index. */
	property int Client
	{
		public get()
		{
			return view_as<int>(this);
		}
	}

	/**
	 * Sets how near the next goals must be got to.
	 *
	 * @param radius        From 1 to 100,000; 0.0 for the defaults, 24 for a position and 64 for a target.
	 */
	public void SetArrivalRadius(float radius)
	{
		__navwise_radius[this.Client] = radius;
	}

	/**
	 * Sets out for a position, with the client's team and the settings' hull. One call is enough, and
	 * more do no harm. For other options, call Navwise_FollowerStart().
	 *
	 * @param goal          Where to go.
	 * @return              True if a path reaches the goal; false also if there is no mesh.
	 */
	public bool ComputeToPos(const float goal[3])
	{
		__navwise_chased[this.Client] = 0;
		return __navwise_follow(this.Client, goal, 24.0);
	}

	/**
	 * Chases an entity, wherever it goes. If it is removed, the bot goes to where it last was.
	 *
	 * @param entity        Entity index.
	 * @return              True if a path reaches it.
	 */
	public bool ComputeToTarget(int entity)
	{
		float goal[3];
		GetEntPropVector(entity, Prop_Data, "m_vecAbsOrigin", goal);
		__navwise_chased[this.Client] = EntIndexToEntRef(entity);
		return __navwise_follow(this.Client, goal, 64.0);
	}

	/**
	 * Steers the bot. Call it from OnPlayerRunCmd() with that forward's arguments, and return
	 * Plugin_Changed. An idle follower leaves them as they are. A dead bot's goal ends.
	 *
	 * @param buttons       Gets or loses IN_JUMP and IN_DUCK.
	 * @param vel           Set to move the bot, whichever way it looks.
	 * @param angles        Its view.
	 * @param look          Whether to turn the view along the path. Pass false while the bot aims,
	 *                      but not on a ladder, where the view decides the way.
	 * @return              How it is doing.
	 */
	public NavwiseFollowStatus Update(int &buttons, float vel[3], float angles[3], bool look = true)
	{
		int client = this.Client;
		if (!IsPlayerAlive(client))
		{
			this.Invalidate();
		}
		float position[3], velocity[3];
		int chased = __navwise_chased[client] ? EntRefToEntIndex(__navwise_chased[client]) : -1;
		if (chased != -1)
		{
			GetEntPropVector(chased, Prop_Data, "m_vecAbsOrigin", position);
			Navwise_FollowerMoveGoal(client, position);
		}

		GetClientAbsOrigin(client, position);
		GetEntPropVector(client, Prop_Data, "m_vecAbsVelocity", velocity);
		NavwiseGuidance guidance;
		Navwise_FollowerUpdate(client, position, velocity, (GetEntityFlags(client) & FL_ONGROUND) != 0, guidance);
		__navwise_length_left[client] = guidance.distance_left;
		if (guidance.status == NAVWISE_FOLLOW_IDLE)
		{
			return guidance.status;
		}
		__navwise_report_players();

		if (look && (guidance.direction[0] != 0.0 || guidance.direction[1] != 0.0))
		{
			float way[3];
			// About the height of the eyes, which only SDKTools can tell.
			position[2] += 70.0;
			SubtractVectors(guidance.look_at, position, way);
			GetVectorAngles(way, angles);
			// The game wants a pitch from -90 to 90.
			angles[0] -= angles[0] > 180.0 ? 360.0 : 0.0;
		}
		// The most that a client may ask for. The game lowers it to the player's own top speed.
		float speed = 450.0;
		float sine = Sine(DegToRad(angles[1])), cosine = Cosine(DegToRad(angles[1]));
		vel[0] = speed * (guidance.direction[0] * cosine + guidance.direction[1] * sine);
		vel[1] = speed * (guidance.direction[0] * sine - guidance.direction[1] * cosine);
		buttons &= ~(IN_JUMP | IN_DUCK);
		buttons |= (guidance.jump ? IN_JUMP : 0) | (guidance.crouch ? IN_DUCK : 0);
		// A ladder goes by the buttons and not by vel.
		buttons &= ~(IN_FORWARD | IN_BACK | IN_MOVELEFT | IN_MOVERIGHT);
		buttons |= (vel[0] > speed / 2.0 ? IN_FORWARD : 0) | (vel[0] < -speed / 2.0 ? IN_BACK : 0);
		buttons |= (vel[1] > speed / 2.0 ? IN_MOVERIGHT : 0) | (vel[1] < -speed / 2.0 ? IN_MOVELEFT : 0);
		return guidance.status;
	}

	/** Ends the goal. */
	public void Invalidate()
	{
		__navwise_chased[this.Client] = 0;
		__navwise_length_left[this.Client] = 0.0;
		Navwise_FollowerStop(this.Client);
	}

	/** Returns whether it has a path. */
	public bool IsValid()
	{
		NavwiseSegment first;
		return Navwise_FollowerSegments(this.Client, first, sizeof(first)) > 0;
	}

	/** Returns the distance that was left at the last Update(). */
	public float GetDistanceLeft()
	{
		return __navwise_length_left[this.Client];
	}

	/**
	 * Gets the point that the bot is heading for.
	 *
	 * @param segment       NavwiseSegment to fill with the one that starts there.
	 * @return              False if it has no path.
	 */
	public bool GetCurrentGoal(NavwiseSegment segment)
	{
		any segments[2 * sizeof(NavwiseSegment)];
		if (Navwise_FollowerSegments(this.Client, segments, sizeof(segments)) < 2)
		{
			return false;
		}
		Navwise_ListGet(segments, 1, segment, sizeof(segment));
		return true;
	}
}
