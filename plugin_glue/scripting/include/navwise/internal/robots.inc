/**
 * Navwise: reports on the game's own robots, and the journal.
 *
 * Internal: only navwise.smx needs this file, and any release may change it.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_robots_included
 #endinput
#endif
#define _navwise_robots_included

#include <navwise/extension>
#include <navwise/goals>

/** The seconds for which a robot that was moved is held, until it has planned again. */
#define NAVWISE_HOLD_SECONDS 5

/** Why a bot is reported. */
enum NavwiseEvent
{
	NAVWISE_EVENT_TURN,     /**< A living robot's turn, every turn_interval seconds */
	NAVWISE_EVENT_STUCK,    /**< The game has logged the bot as stuck */
	NAVWISE_EVENT_IN_SOLID, /**< The game has logged the bot as inside a solid or under the ground */
	NAVWISE_EVENT_DIED,     /**< The bot has been killed */
	NAVWISE_EVENT_LEFT,     /**< The bot has killed itself on the game's orders, or has disconnected */
	NAVWISE_EVENT_INSPECT,  /**< An admin is about to ask about the wave */
	NAVWISE_EVENT_MOVED     /**< The robot has just been moved, as an action or a cure asked */
};

/** What to do about a bot. */
enum NavwiseAction
{
	NAVWISE_ACTION_NONE,         /**< Do nothing */
	NAVWISE_ACTION_LOOK,         /**< Look at the bot and toward the position, and report the same event again */
	NAVWISE_ACTION_LOOK_AND_ASK, /**< The same, and ask the game's scripts too */
	NAVWISE_ACTION_MOVE,         /**< Move it to the first of its spots where it fits, and hold it there */
	NAVWISE_ACTION_REMOVE,       /**< Put it at the position, and kill it */
	NAVWISE_ACTION_TAG_SMALL,    /**< Give it the tag by which small robots' avoid volumes apply */
	NAVWISE_ACTION_TAG_GIANT     /**< The same for a giant */
};

/** The facts about one of the game's own bots that are cheap to read. */
enum struct NavwiseRobot
{
	int number;                 /**< From 0 to 255 */
	int team;
	float position[3];          /**< Where its feet are */
	int nest;                   /**< The nest that it owns, or -1 */
	bool carrier;               /**< It carries a bomb */
	bool airborne;              /**< It stands on nothing */
	bool was_hurt;              /**< Another player has hurt it since its last turn */
	bool has_hit;               /**< It has hurt another player since then */
	bool has_fired;             /**< It has fired since then */
	float forward_speed;        /**< The speed of a command to move that it has given since then, or 0 */
	float side_speed;           /**< That command's speed to the right */
	float yaw;                  /**< That command's yaw, in degrees */
}

/** The facts about a bot that take traces and many properties to read. */
enum struct NavwiseRobotLook
{
	int player_class;           /**< As TF2 numbers them */
	float half_width;           /**< Half the width of its box */
	float top_speed;
	int conditions[3];          /**< Its m_nPlayerCond, m_nPlayerCondEx and m_nPlayerCondEx2 */
	int flags;                  /**< Its FL_ bits, as SourceMod numbers them */
	int move_type;              /**< Its m_MoveType */
	float gravity;              /**< Its m_flGravity */
	bool has_parent;            /**< It is tied to another entity */
	bool swims;                 /**< It is in deep water */
	bool has_patient;           /**< It is healing someone */
	bool sees_enemy;
	bool is_crowded;            /**< An enemy, an enemy's building or a tank is right beside it */
	bool faces_gate;            /**< A solid entity lies between it and the action's position */
	bool is_answered;           /**< The game's scripts have given the next three fields */
	int mission;                /**< Its GetMission() */
	bool in_squad;
	int area;                   /**< Its last known area, or 0 */
}

/** An entity in a bot's way, other than the world or a player. */
enum struct NavwiseObstacle
{
	int solid_type;             /**< Its m_nSolidType */
	int solid_flags;            /**< Its m_usSolidFlags */
	int collision_group;        /**< Its m_CollisionGroup */
	int team;
}

/** A func_nav_prerequisite. */
enum struct NavwisePrerequisite
{
	bool is_disabled;
	int task;                   /**< Its m_task */
	float mins[3];              /**< The low corner of its box */
	float maxs[3];              /**< The high corner */
	bool has_filter;
	bool filters_tags;          /**< The filter is one of tags, and has given the next two fields */
	bool requires_all_tags;
	bool is_negated;
}

/** What to do about a bot. */
enum struct NavwiseRobotAction
{
	NavwiseAction action;       /**< A NAVWISE_ACTION */
	float position[3];          /**< Where to look, or where to put it */
	bool gave_up;               /**< It has just given up */
	NavwiseAdvice advice;       /**< The NAVWISE_ADVICE for that */
}

/** A point on a robot's way. It must not be moved past a gate that stands between two of them. */
enum struct NavwiseRobotSpot
{
	float position[3];
	bool is_target;             /**< It may be put here, if it fits */
}

/**
 * Recognises the lines that TF2 logs for a bot that is stuck, inside a solid or under the ground.
 * No chat message or player name can be mistaken for one.
 *
 * @param line          A whole line as a game log hook gets it, untrimmed.
 * @param event         Set to what the line says.
 * @return              The bot's user id, or 0 for any other line.
 */
native int Navwise_WatchParseLine(const char[] line, NavwiseEvent &event);

/**
 * Reports that a bot has spawned.
 *
 * @param bot           Client index.
 */
native void Navwise_WatchSpawned(int bot);

/**
 * Gives the name of a robot's icon, which tells whether the wave waits for it.
 *
 * @param bot           Client index.
 * @param icon          Its m_iszClassIcon.
 */
native void Navwise_RobotSetIcon(int bot, const char[] icon);

/**
 * Reports a bot. Stucks, deaths and give-ups are charged to their areas and written to the journal.
 *
 * @param event         Why it is reported.
 * @param robot         NavwiseRobot.
 * @param action        NavwiseRobotAction to fill.
 * @error               No mesh, or an unknown bot, team or nest.
 */
native void Navwise_RobotReport(NavwiseEvent event, const any robot[sizeof(NavwiseRobot)], any action[sizeof(NavwiseRobotAction)]);

/**
 * Gives the look that a report has asked for.
 *
 * @param bot           Client index.
 * @param look          NavwiseRobotLook.
 */
native void Navwise_RobotSetLook(int bot, const any look[sizeof(NavwiseRobotLook)]);

/**
 * Tells whether an entity is a gate.
 *
 * @param obstacle      NavwiseObstacle.
 * @param classname     Its class.
 * @param team          The team of the bot that would pass.
 * @return              True if it stops the bot.
 */
native bool Navwise_WatchIsGate(const any obstacle[sizeof(NavwiseObstacle)], const char[] classname, int team);

/**
 * Tells whether a prerequisite sends a robot to its entity.
 *
 * @param prerequisite  NavwisePrerequisite.
 * @param tags          Its filter's tags, with spaces between them.
 * @param own_tags      The robot's tags.
 * @param position      Where the robot is.
 * @param spawn         Where it spawned.
 * @return              True if it does.
 */
native bool Navwise_RobotIsSent(const any prerequisite[sizeof(NavwisePrerequisite)], const char[] tags,
	const char[] own_tags, const float position[3], const float spawn[3]);

/**
 * Compares the tags of a func_nav_avoid or func_nav_prefer with a robot.
 *
 * @param bot           Client index.
 * @param own_tags      Its tags, with spaces between them.
 * @param tags          The volume's tags.
 * @return              True if the robot heeds the volume.
 */
native bool Navwise_RobotPasses(int bot, const char[] own_tags, const char[] tags);

/**
 * Lists the points along the route of a robot that is to be moved.
 *
 * @param bot           Client index.
 * @param goal          Where a prerequisite sends it, or NULL_VECTOR.
 * @param avoided       The areas in each func_nav_avoid that it heeds.
 * @param avoided_count Their number.
 * @param preferred     The same for each func_nav_prefer.
 * @param preferred_count Their number.
 * @param spots         List of NavwiseRobotSpot to fill.
 * @param size          Size of the list in cells.
 * @return              Number of points written.
 * @error               No mesh, or an unknown bot or area.
 */
native int Navwise_RobotSpots(int bot, const float goal[3], const int[] avoided, int avoided_count,
	const int[] preferred, int preferred_count, any[] spots, int size);

/**
 * Lists the areas that should have a func_nav_avoid at their centre. Within a round the list only
 * grows at its end. It is empty unless the settings avoid and mode are on.
 *
 * @param areas         Array to fill.
 * @param size          Size of the array.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of areas written.
 */
native int Navwise_WatchAvoidedAreas(int[] areas, int size, int &total = 0);

/**
 * Tells which robots the volume on an area should apply to.
 *
 * @param area          Area id.
 * @param for_small     Set to true for robots of a player's size.
 * @param for_giants    Set to true for giants.
 * @error               Unknown area.
 */
native void Navwise_WatchAvoidedSizes(int area, bool &for_small, bool &for_giants);

/**
 * Names the folder for journals, until the map ends. It does not touch the disk.
 *
 * @param folder        Absolute, or from the game's folder as BuildPath() gives it. Empty for none.
 */
native void Navwise_JournalSetFolder(const char[] folder);

/**
 * Says in a line which journal is being written, how many entries were written and lost, and what
 * is wrong.
 *
 * @param buffer        Buffer to fill.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 */
native int Navwise_JournalExplain(char[] buffer, int maxlen);
