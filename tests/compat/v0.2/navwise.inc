// What the includes of 0.2 declared. SPDX-License-Identifier: GPL-3.0-only
enum
{
	NAVWISE_HIDING_IN_COVER = 1,
	NAVWISE_HIDING_GOOD_SNIPER = 2,
	NAVWISE_HIDING_IDEAL_SNIPER = 4,
	NAVWISE_HIDING_EXPOSED = 8
};
enum struct NavwiseHidingSpot
{
	float position[3];
	int flags;
}
enum struct NavwiseVisibleArea
{
	int area;
	NavwiseSight sight;
}
native int Navwise_AreaVisible(int area, any[] areas, int size, int &total = 0);
native int Navwise_AreaHidingSpots(int area, any[] spots, int size, int &total = 0);
native int Navwise_AreaPlaceName(int area, char[] buffer, int maxlen);
native int Navwise_AreaSpawnAttributes(int area);
enum NavwiseMetric
{
	NAVWISE_METRIC_AUTO = -1,
	NAVWISE_METRIC_ROUTE = 0,
	NAVWISE_METRIC_STOCK = 1
};
enum struct NavwiseArea
{
	float nw[3];
	float se[3];
	float ne_z;
	float sw_z;
	float center[3];
	int flags;
	int tf_flags;
	bool blocked;
	int spawn_room_teams;
}
enum struct NavwiseLink
{
	int to;
	NavwiseSide side;
	float length;
	float rise;
}
enum struct NavwisePenalty
{
	int stucks;
	int deaths;
	float cost;
	bool stuck_prone;
}
native bool Navwise_AreaExists(int area);
native int Navwise_AreaNearest(const float position[3], float limit = 1000.0);
native void Navwise_AreaInfo(int area, any info[sizeof(NavwiseArea)]);
native void Navwise_AreaFloorPoint(int area, const float position[3], float floor[3]);
native int Navwise_AreaLinks(int area, any[] links, int size, int &total = 0);
native NavwiseSight Navwise_AreaSight(int from, int to);
native bool Navwise_AreaDistance(int area, float &distance, NavwiseMetric metric = NAVWISE_METRIC_AUTO);
native int Navwise_AreaNextTowardHatch(int area);
native bool Navwise_AreaIncursion(int area, int team, float &distance);
native int Navwise_AreaFlow(int area, int team, int[] areas, int size, int &total = 0);
native void Navwise_AreaRecordStuck(int area);
native void Navwise_AreaRecordDeath(int area);
native void Navwise_AreaPenalty(int area, any penalty[sizeof(NavwisePenalty)]);
enum struct NavwisePlace
{
	int area;
	float position[3];
}
enum struct NavwiseBot
{
	int struct_size;
	int number;
	int team;
	int area;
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
}
native void Navwise_BotInit(any bot[sizeof(NavwiseBot)], int size = sizeof(NavwiseBot));
native void Navwise_BotSpawned(int bot);
native bool Navwise_BotDied(int bot, const float position[3], int area = 0);
native int Navwise_BotStuck(int bot, const float position[3], int area = 0);
#define NAVWISE_SCHEMA_VERSION 1
#define NAVWISE_OBSERVATION_WIDTH 215
#define NAVWISE_MAX_OBSERVATION_WIDTH 2583
#define NAVWISE_OBSERVATION_WIDTH_2 246
#define NAVWISE_SLOT_WIDTH 18
#define NAVWISE_PICKUP_SLOTS 32
#define NAVWISE_PICKUP_WIDTH 2
#define NAVWISE_DERIVED_WIDTH 2
#define NAVWISE_COLUMN_GAME_OBJECTIVE_TOUCHED 0
#define NAVWISE_COLUMN_SCORE_POINTS 1
#define NAVWISE_COLUMN_SCORE_CAPTURES 2
#define NAVWISE_COLUMN_SCORE_SELF_INFLICTED_DEATHS 3
#define NAVWISE_COLUMN_SCORE_ASSISTS 4
#define NAVWISE_COLUMN_SCORE_DEFENCES 5
#define NAVWISE_COLUMN_SCORE_SHOTS 6
#define NAVWISE_COLUMN_SCORE_KILLS 7
#define NAVWISE_COLUMN_SCORE_CHANGE 8
#define NAVWISE_COLUMN_SELF_POSITION 9
#define NAVWISE_COLUMN_SELF_ROTATION 12
#define NAVWISE_COLUMN_SELF_VELOCITY 15
#define NAVWISE_COLUMN_SELF_ANGULAR_VELOCITY 18
#define NAVWISE_COLUMN_SELF_ON_GROUND 21
#define NAVWISE_COLUMN_SELF_SPEED_BOOSTED 22
#define NAVWISE_COLUMN_SELF_DEAD 23
#define NAVWISE_COLUMN_SELF_JUMPED 24
#define NAVWISE_COLUMN_SELF_DOUBLE_JUMPED 25
#define NAVWISE_COLUMN_SELF_TEAM 26
#define NAVWISE_COLUMN_SELF_HEALTH 27
#define NAVWISE_COLUMN_SELF_TOUCHED_LAST 28
#define NAVWISE_COLUMN_OBJECTIVE_POSITION 29
#define NAVWISE_COLUMN_OBJECTIVE_ROTATION 32
#define NAVWISE_COLUMN_OBJECTIVE_VELOCITY 35
#define NAVWISE_COLUMN_OBJECTIVE_ANGULAR_VELOCITY 38
#define NAVWISE_COLUMN_OBJECTIVE_ACCELERATION 41
#define NAVWISE_COLUMN_OBJECTIVE_TOUCH_POSITION 44
#define NAVWISE_COLUMN_OBJECTIVE_TOUCH_NORMAL 47
#define NAVWISE_COLUMN_TEAMMATE_POSITION 50
#define NAVWISE_COLUMN_TEAMMATE_ROTATION 53
#define NAVWISE_COLUMN_TEAMMATE_VELOCITY 56
#define NAVWISE_COLUMN_TEAMMATE_ANGULAR_VELOCITY 59
#define NAVWISE_COLUMN_TEAMMATE_DEAD 62
#define NAVWISE_COLUMN_TEAMMATE_JUMPED 63
#define NAVWISE_COLUMN_TEAMMATE_DOUBLE_JUMPED 64
#define NAVWISE_COLUMN_TEAMMATE_TEAM 65
#define NAVWISE_COLUMN_TEAMMATE_HEALTH 66
#define NAVWISE_COLUMN_TEAMMATE_TOUCHED_LAST 67
#define NAVWISE_COLUMN_OPPONENT_POSITION 86
#define NAVWISE_COLUMN_OPPONENT_ROTATION 89
#define NAVWISE_COLUMN_OPPONENT_VELOCITY 92
#define NAVWISE_COLUMN_OPPONENT_ANGULAR_VELOCITY 95
#define NAVWISE_COLUMN_OPPONENT_DEAD 98
#define NAVWISE_COLUMN_OPPONENT_JUMPED 99
#define NAVWISE_COLUMN_OPPONENT_DOUBLE_JUMPED 100
#define NAVWISE_COLUMN_OPPONENT_TEAM 101
#define NAVWISE_COLUMN_OPPONENT_HEALTH 102
#define NAVWISE_COLUMN_OPPONENT_TOUCHED_LAST 103
#define NAVWISE_COLUMN_NAV_HAS_ROUTE 140
#define NAVWISE_COLUMN_NAV_BOMB_TARGET_DISTANCE 141
#define NAVWISE_COLUMN_NAV_STUCKS 142
#define NAVWISE_COLUMN_NAV_DEATHS 143
#define NAVWISE_COLUMN_NAV_HAZARD_TIME_LEFT 144
#define NAVWISE_COLUMN_NAV_TURNS_WITHOUT_PROGRESS 145
#define NAVWISE_COLUMN_CONTEXT_CLASS 146
#define NAVWISE_COLUMN_CONTEXT_WEAPON_SLOT 147
#define NAVWISE_COLUMN_CONTEXT_ROUND 148
#define NAVWISE_COLUMN_CONTEXT_ROUND_ENDED 149
#define NAVWISE_COLUMN_CONTEXT_WINNER 150
#define NAVWISE_COLUMN_PICKUP_AVAILABLE 151
#define NAVWISE_COLUMN_PICKUP_RETURNS_IN 152
#define NAVWISE_COLUMN_OBJECTIVE_WAY_FOUND 215
#define NAVWISE_COLUMN_OBJECTIVE_WAY_ANGLE 216
#define NAVWISE_COLUMN_OBJECTIVE_WAY_FORWARD 217
#define NAVWISE_COLUMN_OBJECTIVE_WAY_SIDE 218
#define NAVWISE_COLUMN_OBJECTIVE_WAY_WAYPOINT_DISTANCE 219
#define NAVWISE_COLUMN_OBJECTIVE_WAY_DISTANCE 220
#define NAVWISE_COLUMN_OBJECTIVE_WAY_JUMP 221
#define NAVWISE_COLUMN_OBJECTIVE_WAY_DROP 222
#define NAVWISE_COLUMN_OBJECTIVE_WAY_CROUCH 223
#define NAVWISE_COLUMN_HATCH_WAY_FOUND 224
#define NAVWISE_COLUMN_HATCH_WAY_ANGLE 225
#define NAVWISE_COLUMN_HATCH_WAY_FORWARD 226
#define NAVWISE_COLUMN_HATCH_WAY_SIDE 227
#define NAVWISE_COLUMN_HATCH_WAY_WAYPOINT_DISTANCE 228
#define NAVWISE_COLUMN_HATCH_WAY_DISTANCE 229
#define NAVWISE_COLUMN_HATCH_WAY_JUMP 230
#define NAVWISE_COLUMN_HATCH_WAY_DROP 231
#define NAVWISE_COLUMN_HATCH_WAY_CROUCH 232
#define NAVWISE_COLUMN_MESH_REACH 233
#define NAVWISE_COLUMN_TEAMMATE_IN_SIGHT 241
#define NAVWISE_COLUMN_OPPONENT_IN_SIGHT 243
#define NAVWISE_DERIVED_OBJECTIVE_ANGLE 0
#define NAVWISE_DERIVED_OBJECTIVE_DISTANCE 1
native void Navwise_CostSetArea(int area, float cost);
native float Navwise_CostGetArea(int area);
native void Navwise_CostSetLink(int from, int to, float cost);
native float Navwise_CostGetLink(int from, int to);
native void Navwise_CostClear();
native void Navwise_FileBegin();
native void Navwise_FileAppend(const char[] data, int length);
native bool Navwise_MeshLoad(const char[] name, char[] error = "", int maxlen = 0);
native bool Navwise_SettingsLoad(const char[] name, char[] error = "", int maxlen = 0);
enum NavwiseFollowStatus
{
	NAVWISE_FOLLOW_IDLE = 0,
	NAVWISE_FOLLOW_MOVING = 1,
	NAVWISE_FOLLOW_ARRIVED = 2,
	NAVWISE_FOLLOW_OFF_PATH = 3,
	NAVWISE_FOLLOW_STUCK = 4,
	NAVWISE_FOLLOW_NO_WAY = 5,
	NAVWISE_FOLLOW_OFF_MESH = 6
};
enum struct NavwiseFollow
{
	int struct_size;
	float goal[3];
	int goal_area;
	float radius;
	bool avoid_hazards;
	bool reserve;
}
enum struct NavwiseGuidance
{
	NavwiseFollowStatus status;
	float direction[3];
	float move_to[3];
	float look_at[3];
	bool jump;
	bool crouch;
	float distance_left;
	bool repathed;
}
native void Navwise_FollowInit(any follow[sizeof(NavwiseFollow)], int size = sizeof(NavwiseFollow));
native bool Navwise_FollowerStart(const any bot[sizeof(NavwiseBot)], const any follow[sizeof(NavwiseFollow)]);
native bool Navwise_FollowerMoveGoal(int bot, const float position[3], int area = 0);
native NavwiseFollowStatus Navwise_FollowerUpdate(int bot, const float position[3], const float velocity[3],
	bool on_ground, any guidance[sizeof(NavwiseGuidance)]);
native void Navwise_FollowerStop(int bot);
native int Navwise_FollowerSegments(int bot, any[] segments, int size, int &total = 0);
forward Action Navwise_OnNestOffered(int &nest);
forward void Navwise_OnNestTaken(int engineer, int nest);
enum NavwiseGoalKind
{
	NAVWISE_GOAL_OTHER = 0,
	NAVWISE_GOAL_OBJECTIVE = 1,
	NAVWISE_GOAL_NEST = 2
};
enum NavwiseProgress
{
	NAVWISE_PROGRESS_NO_GOAL = 0,
	NAVWISE_PROGRESS_PURSUING = 1,
	NAVWISE_PROGRESS_REACHED = 2,
	NAVWISE_PROGRESS_GAVE_UP = 3
};
enum NavwiseAdvice
{
	NAVWISE_ADVICE_LEAVE_HAZARD = 0,
	NAVWISE_ADVICE_TAKE_COVER = 1,
	NAVWISE_ADVICE_PICK_ANOTHER_NEST = 2,
	NAVWISE_ADVICE_HEAD_FOR_OBJECTIVE = 3,
	NAVWISE_ADVICE_HOLD = 4,
	NAVWISE_ADVICE_REMOVE = 5
};
enum struct NavwiseGoal
{
	int struct_size;
	float position[3];
	int area;
	NavwiseGoalKind kind;
	int nest;
	float radius;
	bool takes_detours;
}
enum struct NavwiseTurn
{
	int struct_size;
	bool has_distance;
	float distance;
	bool excused;
	bool has_threat;
	float threat[3];
	bool has_objective;
}
enum struct NavwiseTurnResult
{
	NavwiseProgress progress;
	NavwiseAdvice advice;
	int charged;
}
enum struct NavwiseGoalState
{
	bool has_goal;
	int turns_without_progress;
	int patience;
}
native void Navwise_GoalInit(any goal[sizeof(NavwiseGoal)], int size = sizeof(NavwiseGoal));
native void Navwise_GoalSet(int bot, const any goal[sizeof(NavwiseGoal)]);
native bool Navwise_GoalMove(int bot, const float position[3], int area = 0);
native void Navwise_GoalEnd(int bot);
native void Navwise_GoalState(int bot, any decay[sizeof(NavwiseGoalState)]);
native void Navwise_TurnInit(any turn[sizeof(NavwiseTurn)], int size = sizeof(NavwiseTurn));
native NavwiseProgress Navwise_TurnEnd(const any bot[sizeof(NavwiseBot)],
	const any turn[sizeof(NavwiseTurn)],
	any result[sizeof(NavwiseTurnResult)]);
enum NavwiseHazard
{
	NAVWISE_HAZARD_DEADLY = 0,
	NAVWISE_HAZARD_SMOKE = 1
};
native void Navwise_HazardMark(int team, int area, NavwiseHazard kind, float seconds, bool spread = false);
native float Navwise_HazardTimeLeft(int team, int area, bool ignores_smoke = false);
native void Navwise_ReservationSet(int bot, int team, const int[] areas, int count);
native int Navwise_ReservationCount(int team, int area, int asker = -1);
enum NavwiseSide
{
	NAVWISE_SIDE_NORTH = 0,
	NAVWISE_SIDE_EAST = 1,
	NAVWISE_SIDE_SOUTH = 2,
	NAVWISE_SIDE_WEST = 3,
	NAVWISE_SIDE_LADDER = 4
};
enum NavwiseSight
{
	NAVWISE_SIGHT_HIDDEN = 0,
	NAVWISE_SIGHT_PARTIAL = 1,
	NAVWISE_SIGHT_COMPLETE = 2
};
enum struct NavwiseMeshInfo
{
	int version;
	int subversion;
	int areas;
	int links;
	int ladders;
	bool has_visibility;
}
native bool Navwise_HasMesh();
native void Navwise_MeshInfo(any info[sizeof(NavwiseMeshInfo)]);
native int Navwise_MeshAreas(int[] areas, int size, int &total = 0);
native void Navwise_MeshBegin();
native void Navwise_MeshAddArea(int area, const float nw[3], const float se[3], float ne_z, float sw_z, int flags = 0);
native void Navwise_MeshAddLink(int from, int to, NavwiseSide side);
native void Navwise_MeshAddLadder(int from, int to, const float start[3], const float end[3]);
native void Navwise_MeshAddSight(int from, int to, NavwiseSight sight);
native bool Navwise_MeshCommit(char[] error = "", int maxlen = 0);
#define NAVWISE_NEST_DISABLED   1
#define NAVWISE_NEST_OCCUPIED   2
#define NAVWISE_NEST_STALE      4
#define NAVWISE_NEST_BLOCKED    8
enum NavwiseHintKind
{
	NAVWISE_HINT_SENTRY = 0,
	NAVWISE_HINT_TELEPORTER = 1
};
enum struct NavwiseHint
{
	int index;
	NavwiseHintKind kind;
	float origin[3];
}
enum struct NavwiseBomb
{
	float position[3];
	bool disabled;
}
enum struct NavwiseFront
{
	float distance;
	int bomb;
	bool ignores_blocking;
}
native void Navwise_NestClear();
native int Navwise_NestAdd(const char[] name, const float origin[3]);
native void Navwise_NestSetState(int nest, int state_bits);
native int Navwise_NestName(int nest, char[] buffer, int maxlen);
native int Navwise_HintAdd(NavwiseHintKind kind, const char[] name, const float origin[3]);
native int Navwise_NestHints(int nest, any[] hints, int size, int &total = 0);
native void Navwise_BombsSet(const any[] bombs, int size);
native void Navwise_BombsFront(any front[sizeof(NavwiseFront)]);
enum struct NavwiseSchema
{
	int version;
	int width;
	int teammate_slots;
	int opponent_slots;
	bool nearest_first;
	bool scaled;
}
enum struct NavwiseFrame
{
	int round;
	bool round_ended;
	int winner;
	int red_score;
	int blue_score;
}
enum struct NavwisePlayer
{
	int bot;
	int team;
	bool human;
	float position[3];
	float rotation[3];
	float velocity[3];
	float health;
	bool on_ground;
	bool speed_boosted;
	bool dead;
	bool jumped;
	bool double_jumped;
	int player_class;
	int weapon_slot;
	int points;
	int captures;
	int self_inflicted_deaths;
	int assists;
	int defences;
	int shots;
	int kills;
}
enum struct NavwiseObjective
{
	int id;
	float position[3];
	float rotation[3];
	float velocity[3];
	bool carried;
	int carrier;
}
forward void Navwise_OnObservation(int client, const float[] observation, int width, const float[] derived);
native void Navwise_SchemaGet(any schema[sizeof(NavwiseSchema)]);
native float Navwise_SchemaColumn(int index, char[] name, int namelen, char[] unit = "", int unitlen = 0);
native int Navwise_SchemaFind(const char[] name);
native void Navwise_FrameBegin(const any frame[sizeof(NavwiseFrame)]);
native void Navwise_FrameAddPlayer(const any player[sizeof(NavwisePlayer)]);
native void Navwise_FrameAddObjective(const any objective[sizeof(NavwiseObjective)]);
native bool Navwise_FrameAddPickup(bool available, float returns_in = 0.0);
native bool Navwise_FrameCommit(char[] error = "", int maxlen = 0);
native int Navwise_ObservationGet(int bot, float[] observation, int size);
native void Navwise_ObservationDerived(int bot, float[] derived, int size);
enum NavwisePathEnd
{
	NAVWISE_PATH_COMPLETE = 0,
	NAVWISE_PATH_NO_WAY = 1,
	NAVWISE_PATH_BUDGET_SPENT = 2,
	NAVWISE_PATH_OFF_MESH = 3
};
enum NavwiseMove
{
	NAVWISE_MOVE_WALK = 0,
	NAVWISE_MOVE_JUMP = 1,
	NAVWISE_MOVE_DROP = 2,
	NAVWISE_MOVE_CLIMB = 3
};
enum struct NavwisePathRequest
{
	int struct_size;
	float goal[3];
	int goal_area;
	bool avoid_hazards;
	bool reserve;
	int budget;
	bool ignore_penalties;
}
enum struct NavwiseMultiplier
{
	int area;
	float multiplier;
}
enum struct NavwisePath
{
	NavwisePathEnd end;
	float cost;
	float length;
	int area_count;
	int waypoint_count;
	int expanded;
}
enum struct NavwiseWaypoint
{
	float position[3];
	int area;
	NavwiseMove leave_by;
}
enum struct NavwiseSegment
{
	float position[3];
	int area;
	NavwiseMove leave_by;
	bool over_gap;
	bool crouch;
	float facing[3];
}
native void Navwise_PathRequestInit(any request[sizeof(NavwisePathRequest)], int size = sizeof(NavwisePathRequest));
native int Navwise_PathFind(const any bot[sizeof(NavwiseBot)],
	const any request[sizeof(NavwisePathRequest)],
	any path[sizeof(NavwisePath)],
	any[] waypoints = {0}, int waypoints_size = 0,
	int[] areas = {0}, int areas_size = 0,
	const any[] multipliers = {0}, int multipliers_size = 0);
native int Navwise_PathFindSegments(const any bot[sizeof(NavwiseBot)],
	const any request[sizeof(NavwisePathRequest)],
	any path[sizeof(NavwisePath)],
	any[] segments = {0}, int segments_size = 0,
	int[] areas = {0}, int areas_size = 0,
	const any[] multipliers = {0}, int multipliers_size = 0);
enum NavwiseEngineer
{
	NAVWISE_ENGINEER_TELEPORT = 0,
	NAVWISE_ENGINEER_WALK = 1,
	NAVWISE_ENGINEER_TELEPORTED = 2
};
enum NavwiseVerdict
{
	NAVWISE_VERDICT_DISABLED = 0,
	NAVWISE_VERDICT_OCCUPIED = 1,
	NAVWISE_VERDICT_OFF_MESH = 2,
	NAVWISE_VERDICT_NO_ROUTE = 3,
	NAVWISE_VERDICT_BLOCKED = 4,
	NAVWISE_VERDICT_STALE = 5,
	NAVWISE_VERDICT_TOO_CLOSE = 6,
	NAVWISE_VERDICT_FREE = 7,
	NAVWISE_VERDICT_BEHIND = 8,
	NAVWISE_VERDICT_AHEAD = 9
};
enum NavwiseReason
{
	NAVWISE_REASON_NO_NESTS = 0,
	NAVWISE_REASON_ALL_DISABLED = 1,
	NAVWISE_REASON_NO_HATCH = 2,
	NAVWISE_REASON_BLOCKED = 3,
	NAVWISE_REASON_TOO_CLOSE = 4,
	NAVWISE_REASON_OUT_OF_BAND = 5,
	NAVWISE_REASON_ALL_OCCUPIED = 6,
	NAVWISE_REASON_NO_ROUTE = 7
};
enum struct NavwiseNestReport
{
	float origin[3];
	int state_bits;
	NavwiseVerdict verdict;
	int area;
	bool has_distance;
	float distance;
	bool candidate;
}
native int Navwise_NestPick(NavwiseEngineer engineer, NavwiseReason &reason = NAVWISE_REASON_NO_NESTS);
native bool Navwise_NestProbe(NavwiseEngineer engineer, NavwiseReason &reason = NAVWISE_REASON_NO_NESTS);
native int Navwise_NestReports(NavwiseEngineer engineer, any[] reports, int size, int &total = 0);
native int Navwise_NestExplain(int nest, NavwiseEngineer engineer, char[] buffer, int maxlen);
native int Navwise_VerdictName(NavwiseVerdict verdict, char[] buffer, int maxlen);
native int Navwise_ReasonExplain(NavwiseReason reason, char[] buffer, int maxlen);
native int Navwise_NestMoveUp(int nest, NavwiseEngineer engineer, float whole_for);
native int Navwise_NestStale(int[] nests, int size, int &total = 0);
native void Navwise_NestCool(int nest);
enum struct NavwiseAreaDistance
{
	int area;
	float distance;
}
enum struct NavwisePointFilter
{
	int struct_size;
	float min_distance;
	float max_distance;
	float margin;
	int required_flags;
	int forbidden_flags;
	int required_game_flags;
	int forbidden_game_flags;
	bool outside_spawn_rooms;
	int hidden_from_area;
}
native int Navwise_AreasInBox(const float mins[3], const float maxs[3], int[] areas, int size, int &total = 0);
native int Navwise_AreasInRadius(const float center[3], float radius, any[] areas, int size, int &total = 0);
native int Navwise_AreasWithin(const any bot[sizeof(NavwiseBot)], float range,
	any[] areas, int size, int &total = 0);
native bool Navwise_TravelDistance(const any bot[sizeof(NavwiseBot)], const float goal[3],
	float &distance, int area = 0);
native bool Navwise_StraightWalk(const any bot[sizeof(NavwiseBot)], const float goal[3],
	any end[sizeof(NavwisePlace)], int area = 0);
native void Navwise_PointFilterInit(any filter[sizeof(NavwisePointFilter)], int size = sizeof(NavwisePointFilter));
native int Navwise_RandomPoint(const any filter[sizeof(NavwisePointFilter)], float position[3]);
native int Navwise_RandomPointFor(const any bot[sizeof(NavwiseBot)],
	const any filter[sizeof(NavwisePointFilter)], float position[3]);
enum NavwiseRecordingState
{
	NAVWISE_RECORDING_RUNNING = 0,
	NAVWISE_RECORDING_STOPPING = 1,
	NAVWISE_RECORDING_STOPPED = 2,
	NAVWISE_RECORDING_QUOTA_REACHED = 3,
	NAVWISE_RECORDING_FAILED = 4
};
enum struct NavwiseRecording
{
	NavwiseRecordingState state;
	int written;
	int dropped;
	int replays;
}
native bool Navwise_RecordingStart(const char[] folder, float tick_rate, float frame_rate, char[] error = "", int maxlen = 0);
native bool Navwise_RecordingAdd(int bot, const float wish_velocity[3], const float view_angles[3], int buttons);
native void Navwise_RecordingStop();
native void Navwise_RecordingStatus(any recording[sizeof(NavwiseRecording)]);
native int Navwise_RecordingExplain(char[] buffer, int maxlen);
enum NavwiseSearch
{
	NAVWISE_SEARCH_ATTACK = 0,
	NAVWISE_SEARCH_RETREAT = 1,
	NAVWISE_SEARCH_GRENADE = 2,
	NAVWISE_SEARCH_ESCAPE = 3
};
enum NavwiseSkip
{
	NAVWISE_SKIP_NO_NEARER = 0,
	NAVWISE_SKIP_TOO_CLOSE = 1,
	NAVWISE_SKIP_EXPOSED = 2,
	NAVWISE_SKIP_HAZARD = 3,
	NAVWISE_SKIP_STUCK_PRONE = 4
};
enum struct NavwiseFound
{
	int area;
	float position[3];
	float distance;
	int seen_by;
	int visited;
	int skipped;
	int no_nearer;
	int too_close;
	int exposed;
	int hazard;
	int stuck_prone;
}
enum struct NavwiseSkipped
{
	int area;
	NavwiseSkip reason;
}
native bool Navwise_SearchRun(const any bot[sizeof(NavwiseBot)],
	NavwiseSearch kind,
	any found[sizeof(NavwiseFound)],
	const any[] threats = {0}, int threats_size = 0,
	const float goal[3] = NULL_VECTOR,
	const any[] sights = {0}, int sights_size = 0,
	any[] skipped = {0}, int skipped_size = 0);
native int Navwise_SearchAreas(const any bot[sizeof(NavwiseBot)], NavwiseSearch kind, int[] areas, int size, int &total = 0);
native void Navwise_SettingsSelect(const char[] map, const char[] mission);
native int Navwise_BareName(const char[] path, char[] buffer, int maxlen);
native bool Navwise_SettingsSet(const char[] key, const char[] value, char[] error = "", int maxlen = 0);
native void Navwise_SettingsUnset(const char[] key);
native int Navwise_SettingsGet(const char[] key, char[] buffer, int maxlen);
#define NAVWISE_BUILDINGS_FINISHED          1
#define NAVWISE_BUILDINGS_DAMAGED           2
#define NAVWISE_BUILDINGS_LACKS_TELEPORTER  4
#define NAVWISE_BUILDINGS_LIFE 65536
#define NAVWISE_WIDE_RANGE 1048576
enum struct NavwisePlan
{
	int offer;
	bool masks;
	bool walkers_only;
	bool evicts;
	bool destroys_stale;
	float forward_range;
	float backward_range;
	float min_distance;
}
native void Navwise_SteeringStep(const int[] buildings, int count, int waiting, any plan[sizeof(NavwisePlan)]);
native void Navwise_SteeringReplaceOffer(int nest);
native int Navwise_SteeringStockAllows(int nest, float forward_range, float backward_range, float min_distance);
enum struct NavwiseCaptureZone
{
	int team;
	float mins[3];
	float maxs[3];
}
native void Navwise_AreaSetBlocked(int area, bool blocked);
native void Navwise_AreaSetBlockedFor(int area, int team, bool blocked);
native bool Navwise_AreaIsBlockedFor(int area, int team);
native void Navwise_WorldClearBlocked();
native bool Navwise_HatchSet(const float position[3]);
native bool Navwise_HatchSetFromZones(const any[] zones, int size);
native bool Navwise_HatchGet(float position[3], int &area = 0);
native void Navwise_SpawnClear();
native void Navwise_SpawnAddPoint(int team, const float position[3]);
native int Navwise_SpawnRoomProbes(const float mins[3], const float maxs[3], float[] points, int size, int &total = 0);
native int Navwise_SpawnAddRoom(const float mins[3], const float maxs[3], const bool[] inside, int count);
enum NavwiseMarkKind
{
	NAVWISE_MARK_SPHERE = 0,
	NAVWISE_MARK_AREA = 1,
	NAVWISE_MARK_SENTRY_HINT = 2,
	NAVWISE_MARK_TELEPORTER_HINT = 3,
	NAVWISE_MARK_NEST = 4,
	NAVWISE_MARK_CLOSE_NEST = 5
};
enum NavwiseView
{
	NAVWISE_VIEW_WHAT_IF = 0,
	NAVWISE_VIEW_DISTANCE = 1,
	NAVWISE_VIEW_FLOW_RED = 2,
	NAVWISE_VIEW_FLOW_BLUE = 3
};
enum struct NavwiseMark
{
	NavwiseMarkKind kind;
	float position[3];
	int area;
	int color;
}
enum struct NavwiseBeam
{
	float from[3];
	float to[3];
	int color;
}
native int Navwise_ViewWhatIf(const float bomb[3], any[] marks, int size, int &total = 0);
native int Navwise_ViewBeams(NavwiseView view, const float position[3], any[] beams, int size);
#define NAVWISE_WATCH_CARRIER   1
#define NAVWISE_WATCH_MOVING    2
#define NAVWISE_WATCH_HELD      4
#define NAVWISE_WATCH_FIGHTING  8
#define NAVWISE_WATCH_ROBOT     16
enum struct NavwiseWatchedBot
{
	int number;
	int team;
	float position[3];
	int nest;
	int bits;
}
enum struct NavwiseSearchView
{
	NavwiseSearch search;
	int team;
	float position[3];
	float threat[3];
}
forward Action Navwise_OnRobotGaveUp(int bot, int nest, NavwiseAdvice advice);
forward Action Navwise_OnBotGaveUp(int bot, int nest, NavwiseAdvice advice);
native void Navwise_WatchSetIgnored(int bot, bool ignored = true);
native int Navwise_WatchParseStuck(const char[] line);
native void Navwise_WatchSpawned(int bot);
native void Navwise_WatchDied(const any bot[sizeof(NavwiseWatchedBot)]);
native bool Navwise_WatchStuck(const any bot[sizeof(NavwiseWatchedBot)]);
native bool Navwise_WatchTurn(const any bot[sizeof(NavwiseWatchedBot)], NavwiseAdvice &advice);
native int Navwise_WatchRescueSpots(const any bot[sizeof(NavwiseWatchedBot)], float[] spots, int size, int &total = 0);
native int Navwise_WatchAvoidedAreas(int[] areas, int size, int &total = 0);
native int Navwise_ViewPenaltyBeams(const float position[3], any[] beams, int size);
native int Navwise_ViewPenaltyText(char[] buffer, int maxlen);
native int Navwise_ViewSearchBeams(const any view[sizeof(NavwiseSearchView)], any[] beams, int size);
native int Navwise_ViewSearchText(const any view[sizeof(NavwiseSearchView)], char[] buffer, int maxlen);
native void Navwise_JournalSetFolder(const char[] folder);
native int Navwise_JournalExplain(char[] buffer, int maxlen);
native int Navwise_Version(char[] buffer, int maxlen);
native void Navwise_WorldNewMap();
native void Navwise_WorldNewRound();
native void Navwise_WorldSetTime(float now);
native void Navwise_WorldSetSeed(int seed);
