// The header of 0.2, without its comments.
#ifndef NAVWISE_H
#define NAVWISE_H
#include <stddef.h>
#include <stdint.h>
#define NAVWISE_LOG_ERROR 1
#define NAVWISE_LOG_WARNING 2
#define NAVWISE_LOG_INFO 3
#define NAVWISE_SIDE_NORTH 0
#define NAVWISE_SIDE_EAST 1
#define NAVWISE_SIDE_SOUTH 2
#define NAVWISE_SIDE_WEST 3
#define NAVWISE_SIDE_LADDER 4
#define NAVWISE_SIGHT_HIDDEN 0
#define NAVWISE_SIGHT_PARTIAL 1
#define NAVWISE_SIGHT_COMPLETE 2
#define NAVWISE_METRIC_ROUTE 0
#define NAVWISE_METRIC_STOCK 1
#define NAVWISE_METRIC_AUTO -1
#define NAVWISE_HIDING_IN_COVER 1
#define NAVWISE_HIDING_GOOD_SNIPER 2
#define NAVWISE_HIDING_IDEAL_SNIPER 4
#define NAVWISE_HIDING_EXPOSED 8
#define NAVWISE_NEST_DISABLED 1
#define NAVWISE_NEST_OCCUPIED 2
#define NAVWISE_NEST_STALE 4
#define NAVWISE_NEST_BLOCKED 8
#define NAVWISE_HINT_SENTRY 0
#define NAVWISE_HINT_TELEPORTER 1
#define NAVWISE_ENGINEER_TELEPORT 0
#define NAVWISE_ENGINEER_WALK 1
#define NAVWISE_ENGINEER_TELEPORTED 2
#define NAVWISE_VERDICT_DISABLED 0
#define NAVWISE_VERDICT_OCCUPIED 1
#define NAVWISE_VERDICT_OFF_MESH 2
#define NAVWISE_VERDICT_NO_ROUTE 3
#define NAVWISE_VERDICT_BLOCKED 4
#define NAVWISE_VERDICT_STALE 5
#define NAVWISE_VERDICT_TOO_CLOSE 6
#define NAVWISE_VERDICT_FREE 7
#define NAVWISE_VERDICT_BEHIND 8
#define NAVWISE_VERDICT_AHEAD 9
#define NAVWISE_REASON_NO_NESTS 0
#define NAVWISE_REASON_ALL_DISABLED 1
#define NAVWISE_REASON_NO_HATCH 2
#define NAVWISE_REASON_BLOCKED 3
#define NAVWISE_REASON_TOO_CLOSE 4
#define NAVWISE_REASON_OUT_OF_BAND 5
#define NAVWISE_REASON_ALL_OCCUPIED 6
#define NAVWISE_REASON_NO_ROUTE 7
#define NAVWISE_MARK_SPHERE 0
#define NAVWISE_MARK_AREA 1
#define NAVWISE_MARK_SENTRY_HINT 2
#define NAVWISE_MARK_TELEPORTER_HINT 3
#define NAVWISE_MARK_NEST 4
#define NAVWISE_MARK_CLOSE_NEST 5
#define NAVWISE_VIEW_WHAT_IF 0
#define NAVWISE_VIEW_DISTANCE 1
#define NAVWISE_VIEW_FLOW_RED 2
#define NAVWISE_VIEW_FLOW_BLUE 3
#define NAVWISE_HAZARD_DEADLY 0
#define NAVWISE_HAZARD_SMOKE 1
#define NAVWISE_PATH_COMPLETE 0
#define NAVWISE_PATH_NO_WAY 1
#define NAVWISE_PATH_BUDGET_SPENT 2
#define NAVWISE_PATH_OFF_MESH 3
#define NAVWISE_MOVE_WALK 0
#define NAVWISE_MOVE_JUMP 1
#define NAVWISE_MOVE_DROP 2
#define NAVWISE_MOVE_CLIMB 3
#define NAVWISE_FOLLOW_IDLE 0
#define NAVWISE_FOLLOW_MOVING 1
#define NAVWISE_FOLLOW_ARRIVED 2
#define NAVWISE_FOLLOW_OFF_PATH 3
#define NAVWISE_FOLLOW_STUCK 4
#define NAVWISE_FOLLOW_NO_WAY 5
#define NAVWISE_FOLLOW_OFF_MESH 6
#define NAVWISE_SEARCH_ATTACK 0
#define NAVWISE_SEARCH_RETREAT 1
#define NAVWISE_SEARCH_GRENADE 2
#define NAVWISE_SEARCH_ESCAPE 3
#define NAVWISE_SKIP_NO_NEARER 0
#define NAVWISE_SKIP_TOO_CLOSE 1
#define NAVWISE_SKIP_EXPOSED 2
#define NAVWISE_SKIP_HAZARD 3
#define NAVWISE_SKIP_STUCK_PRONE 4
#define NAVWISE_GOAL_OTHER 0
#define NAVWISE_GOAL_OBJECTIVE 1
#define NAVWISE_GOAL_NEST 2
#define NAVWISE_PROGRESS_NO_GOAL 0
#define NAVWISE_PROGRESS_PURSUING 1
#define NAVWISE_PROGRESS_REACHED 2
#define NAVWISE_PROGRESS_GAVE_UP 3
#define NAVWISE_ADVICE_LEAVE_HAZARD 0
#define NAVWISE_ADVICE_TAKE_COVER 1
#define NAVWISE_ADVICE_PICK_ANOTHER_NEST 2
#define NAVWISE_ADVICE_HEAD_FOR_OBJECTIVE 3
#define NAVWISE_ADVICE_HOLD 4
#define NAVWISE_ADVICE_REMOVE 5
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
#define NAVWISE_RECORDING_RUNNING 0
#define NAVWISE_RECORDING_STOPPING 1
#define NAVWISE_RECORDING_STOPPED 2
#define NAVWISE_RECORDING_QUOTA_REACHED 3
#define NAVWISE_RECORDING_FAILED 4
#define NAVWISE_BUILDINGS_FINISHED 1
#define NAVWISE_BUILDINGS_DAMAGED 2
#define NAVWISE_BUILDINGS_LACKS_TELEPORTER 4
#define NAVWISE_BUILDINGS_LIFE 65536
#define NAVWISE_WIDE_RANGE 1048576
#define NAVWISE_WATCH_CARRIER 1
#define NAVWISE_WATCH_MOVING 2
#define NAVWISE_WATCH_HELD 4
#define NAVWISE_WATCH_FIGHTING 8
#define NAVWISE_WATCH_ROBOT 16
typedef int32_t NavwiseStatus;
typedef void (*NavwiseLogCallback)(int32_t level, const char *message, void *user);
typedef uint32_t NavwiseWorld;
typedef struct NavwiseVec3 {
  float x;
  float y;
  float z;
} NavwiseVec3;
typedef struct NavwiseMeshInfo {
  uint32_t version;
  uint32_t subversion;
  uint32_t areas;
  uint32_t links;
  uint32_t ladders;
  int32_t has_visibility;
} NavwiseMeshInfo;
typedef struct NavwiseArea {
  struct NavwiseVec3 nw;
  struct NavwiseVec3 se;
  float ne_z;
  float sw_z;
  struct NavwiseVec3 center;
  uint32_t flags;
  uint32_t tf_flags;
  int32_t blocked;
  uint32_t spawn_room_teams;
} NavwiseArea;
typedef struct NavwiseLink {
  uint32_t to;
  int32_t side;
  float length;
  float rise;
} NavwiseLink;
typedef struct NavwisePenalty {
  uint32_t stucks;
  uint32_t deaths;
  float cost;
  int32_t stuck_prone;
} NavwisePenalty;
typedef struct NavwiseVisibleArea {
  uint32_t area;
  int32_t sight;
} NavwiseVisibleArea;
typedef struct NavwiseHidingSpot {
  struct NavwiseVec3 position;
  uint32_t flags;
} NavwiseHidingSpot;
typedef struct NavwiseCaptureZone {
  int32_t team;
  struct NavwiseVec3 mins;
  struct NavwiseVec3 maxs;
} NavwiseCaptureZone;
typedef struct NavwiseHint {
  uint32_t index;
  int32_t kind;
  struct NavwiseVec3 origin;
} NavwiseHint;
typedef struct NavwiseBomb {
  struct NavwiseVec3 position;
  int32_t disabled;
} NavwiseBomb;
typedef struct NavwiseFront {
  float distance;
  int32_t bomb;
  int32_t ignores_blocking;
} NavwiseFront;
typedef struct NavwiseNestReport {
  struct NavwiseVec3 origin;
  uint32_t state_bits;
  int32_t verdict;
  uint32_t area;
  int32_t has_distance;
  float distance;
  int32_t candidate;
} NavwiseNestReport;
typedef struct NavwiseMark {
  int32_t kind;
  struct NavwiseVec3 position;
  uint32_t area;
  uint32_t color;
} NavwiseMark;
typedef struct NavwiseBeam {
  struct NavwiseVec3 from;
  struct NavwiseVec3 to;
  uint32_t color;
} NavwiseBeam;
typedef struct NavwiseBot {
  uint32_t struct_size;
  int32_t number;
  int32_t team;
  uint32_t area;
  struct NavwiseVec3 position;
  int32_t ignores_smoke;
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
} NavwiseBot;
typedef struct NavwisePathRequest {
  uint32_t struct_size;
  struct NavwiseVec3 goal;
  uint32_t goal_area;
  int32_t avoid_hazards;
  int32_t reserve;
  uint32_t budget;
  int32_t ignore_penalties;
} NavwisePathRequest;
typedef struct NavwiseMultiplier {
  uint32_t area;
  float multiplier;
} NavwiseMultiplier;
typedef struct NavwisePath {
  int32_t end;
  float cost;
  float length;
  uint32_t area_count;
  uint32_t waypoint_count;
  uint32_t expanded;
} NavwisePath;
typedef struct NavwiseWaypoint {
  struct NavwiseVec3 position;
  uint32_t area;
  int32_t leave_by;
} NavwiseWaypoint;
typedef struct NavwiseSegment {
  struct NavwiseVec3 position;
  uint32_t area;
  int32_t leave_by;
  int32_t over_gap;
  int32_t crouch;
  struct NavwiseVec3 facing;
} NavwiseSegment;
typedef struct NavwiseAreaDistance {
  uint32_t area;
  float distance;
} NavwiseAreaDistance;
typedef struct NavwisePlace {
  uint32_t area;
  struct NavwiseVec3 position;
} NavwisePlace;
typedef struct NavwisePointFilter {
  uint32_t struct_size;
  float min_distance;
  float max_distance;
  float margin;
  uint32_t required_flags;
  uint32_t forbidden_flags;
  uint32_t required_game_flags;
  uint32_t forbidden_game_flags;
  int32_t outside_spawn_rooms;
  uint32_t hidden_from_area;
} NavwisePointFilter;
typedef struct NavwiseFollow {
  uint32_t struct_size;
  struct NavwiseVec3 goal;
  uint32_t goal_area;
  float radius;
  int32_t avoid_hazards;
  int32_t reserve;
} NavwiseFollow;
typedef struct NavwiseGuidance {
  int32_t status;
  struct NavwiseVec3 direction;
  struct NavwiseVec3 move_to;
  struct NavwiseVec3 look_at;
  int32_t jump;
  int32_t crouch;
  float distance_left;
  int32_t repathed;
} NavwiseGuidance;
typedef struct NavwiseFound {
  uint32_t area;
  struct NavwiseVec3 position;
  float distance;
  uint32_t seen_by;
  uint32_t visited;
  uint32_t skipped;
  uint32_t no_nearer;
  uint32_t too_close;
  uint32_t exposed;
  uint32_t hazard;
  uint32_t stuck_prone;
} NavwiseFound;
typedef struct NavwiseSkipped {
  uint32_t area;
  int32_t reason;
} NavwiseSkipped;
typedef struct NavwiseGoal {
  uint32_t struct_size;
  struct NavwiseVec3 position;
  uint32_t area;
  int32_t kind;
  uint32_t nest;
  float radius;
  int32_t takes_detours;
} NavwiseGoal;
typedef struct NavwiseGoalState {
  int32_t has_goal;
  uint32_t turns_without_progress;
  uint32_t patience;
} NavwiseGoalState;
typedef struct NavwiseTurn {
  uint32_t struct_size;
  int32_t has_distance;
  float distance;
  int32_t excused;
  int32_t has_threat;
  struct NavwiseVec3 threat;
  int32_t has_objective;
} NavwiseTurn;
typedef struct NavwiseTurnResult {
  int32_t progress;
  int32_t advice;
  uint32_t charged;
} NavwiseTurnResult;
typedef struct NavwiseSchema {
  uint32_t version;
  uint32_t width;
  uint32_t teammate_slots;
  uint32_t opponent_slots;
  int32_t nearest_first;
  int32_t scaled;
} NavwiseSchema;
typedef struct NavwiseColumn {
  char name[48];
  char unit[16];
  float scale;
} NavwiseColumn;
typedef struct NavwiseFrame {
  uint32_t round;
  int32_t round_ended;
  int32_t winner;
  int32_t red_score;
  int32_t blue_score;
} NavwiseFrame;
typedef struct NavwisePlayer {
  int32_t bot;
  int32_t team;
  int32_t human;
  struct NavwiseVec3 position;
  struct NavwiseVec3 rotation;
  struct NavwiseVec3 velocity;
  float health;
  int32_t on_ground;
  int32_t speed_boosted;
  int32_t dead;
  int32_t jumped;
  int32_t double_jumped;
  int32_t player_class;
  int32_t weapon_slot;
  int32_t points;
  int32_t captures;
  int32_t self_inflicted_deaths;
  int32_t assists;
  int32_t defences;
  int32_t shots;
  int32_t kills;
} NavwisePlayer;
typedef struct NavwiseObjective {
  int32_t id;
  struct NavwiseVec3 position;
  struct NavwiseVec3 rotation;
  struct NavwiseVec3 velocity;
  int32_t carried;
  int32_t carrier;
} NavwiseObjective;
typedef struct NavwiseRecording {
  int32_t state;
  int32_t written;
  int32_t dropped;
  int32_t replays;
} NavwiseRecording;
typedef struct NavwisePlan {
  int32_t offer;
  int32_t masks;
  int32_t walkers_only;
  int32_t evicts;
  int32_t destroys_stale;
  float forward_range;
  float backward_range;
  float min_distance;
} NavwisePlan;
typedef struct NavwiseWatchedBot {
  int32_t number;
  int32_t team;
  struct NavwiseVec3 position;
  int32_t nest;
  uint32_t bits;
} NavwiseWatchedBot;
typedef struct NavwiseSearchView {
  int32_t search;
  int32_t team;
  struct NavwiseVec3 position;
  struct NavwiseVec3 threat;
} NavwiseSearchView;
#define NAVWISE_OK 0
#define NAVWISE_NO_AREA 1
#define NAVWISE_UNREACHABLE 2
#define NAVWISE_NO_NEST 3
#define NAVWISE_NO_HATCH 4
#define NAVWISE_PARTIAL 5
#define NAVWISE_NOTHING 6
#define NAVWISE_ERROR_PANIC -1
#define NAVWISE_ERROR_POISONED -2
#define NAVWISE_ERROR_BAD_HANDLE -3
#define NAVWISE_ERROR_BAD_POINTER -4
#define NAVWISE_ERROR_BAD_ARGUMENT -5
#define NAVWISE_ERROR_SHORT_BUFFER -6
#define NAVWISE_ERROR_LIMIT -7
#define NAVWISE_ERROR_BAD_MESH -8
#define NAVWISE_ERROR_UNSUPPORTED -9
#define NAVWISE_ERROR_BAD_SETTINGS -10
#define NAVWISE_ERROR_NO_MESH -11
#define NAVWISE_ERROR_NO_VISIBILITY -12
#define NAVWISE_ERROR_UNKNOWN_AREA -13
#define NAVWISE_ERROR_UNKNOWN_NEST -14
#define NAVWISE_ERROR_TIME_BACKWARDS -15
#define NAVWISE_ERROR_IO -16
#ifdef __cplusplus
extern "C" {
#endif
const char *navwise_version(void);
const char *navwise_last_error(void);
NavwiseStatus navwise_log_set_callback(NavwiseLogCallback callback,
                                       void *user);
NavwiseStatus navwise_shutdown(void);
NavwiseStatus navwise_world_create(NavwiseWorld *world);
NavwiseStatus navwise_world_destroy(NavwiseWorld world);
NavwiseStatus navwise_world_new_map(NavwiseWorld world);
NavwiseStatus navwise_world_new_round(NavwiseWorld world);
NavwiseStatus navwise_world_set_time(NavwiseWorld world, double now);
NavwiseStatus navwise_world_set_seed(NavwiseWorld world, uint32_t seed);
NavwiseStatus navwise_settings_load(NavwiseWorld world, const char *name, const void *data, size_t length);
NavwiseStatus navwise_settings_select(NavwiseWorld world, const char *map, const char *mission);
NavwiseStatus navwise_bare_name(const char *path, char *out, size_t capacity, size_t *needed);
NavwiseStatus navwise_settings_set(NavwiseWorld world,
                                   const char *key,
                                   const char *value);
NavwiseStatus navwise_settings_get(NavwiseWorld world,
                                   const char *key,
                                   char *out,
                                   size_t capacity,
                                   size_t *needed);
NavwiseStatus navwise_mesh_load(NavwiseWorld world, const char *name, const void *data, size_t length);
NavwiseStatus navwise_mesh_begin(NavwiseWorld world);
NavwiseStatus navwise_mesh_add_area(NavwiseWorld world,
                                    uint32_t area,
                                    const struct NavwiseVec3 *nw,
                                    const struct NavwiseVec3 *se,
                                    float ne_z,
                                    float sw_z,
                                    uint32_t flags);
NavwiseStatus navwise_mesh_add_link(NavwiseWorld world, uint32_t from, uint32_t to, int32_t side);
NavwiseStatus navwise_mesh_add_ladder(NavwiseWorld world,
                                      uint32_t from,
                                      uint32_t to,
                                      const struct NavwiseVec3 *start,
                                      const struct NavwiseVec3 *end);
NavwiseStatus navwise_mesh_add_sight(NavwiseWorld world, uint32_t from, uint32_t to, int32_t sight);
NavwiseStatus navwise_mesh_commit(NavwiseWorld world);
NavwiseStatus navwise_mesh_info(NavwiseWorld world, struct NavwiseMeshInfo *info);
NavwiseStatus navwise_mesh_areas(NavwiseWorld world, uint32_t *out, size_t capacity, size_t *needed);
NavwiseStatus navwise_area_nearest(NavwiseWorld world,
                                   const struct NavwiseVec3 *position,
                                   float limit,
                                   uint32_t *area);
NavwiseStatus navwise_area_info(NavwiseWorld world, uint32_t area, struct NavwiseArea *info);
NavwiseStatus navwise_area_floor_point(NavwiseWorld world,
                                       uint32_t area,
                                       const struct NavwiseVec3 *position,
                                       struct NavwiseVec3 *floor);
NavwiseStatus navwise_area_links(NavwiseWorld world,
                                 uint32_t area,
                                 struct NavwiseLink *out,
                                 size_t capacity,
                                 size_t *needed);
NavwiseStatus navwise_area_sight(NavwiseWorld world, uint32_t from, uint32_t to, int32_t *sight);
NavwiseStatus navwise_area_distance(NavwiseWorld world,
                                    uint32_t area,
                                    int32_t metric,
                                    float *distance);
NavwiseStatus navwise_area_next_toward_hatch(NavwiseWorld world,
                                             uint32_t area,
                                             uint32_t *next);
NavwiseStatus navwise_area_incursion(NavwiseWorld world,
                                     uint32_t area,
                                     int32_t team,
                                     float *distance);
NavwiseStatus navwise_area_flow(NavwiseWorld world,
                                uint32_t area,
                                int32_t team,
                                uint32_t *out,
                                size_t capacity,
                                size_t *needed);
NavwiseStatus navwise_area_record_stuck(NavwiseWorld world, uint32_t area);
NavwiseStatus navwise_area_record_death(NavwiseWorld world, uint32_t area);
NavwiseStatus navwise_area_penalty(NavwiseWorld world, uint32_t area, struct NavwisePenalty *penalty);
NavwiseStatus navwise_area_visible(NavwiseWorld world,
                                   uint32_t area,
                                   struct NavwiseVisibleArea *out,
                                   size_t capacity,
                                   size_t *needed);
NavwiseStatus navwise_area_hiding_spots(NavwiseWorld world,
                                        uint32_t area,
                                        struct NavwiseHidingSpot *out,
                                        size_t capacity,
                                        size_t *needed);
NavwiseStatus navwise_area_place_name(NavwiseWorld world,
                                      uint32_t area,
                                      char *out,
                                      size_t capacity,
                                      size_t *needed);
NavwiseStatus navwise_area_spawn_attributes(NavwiseWorld world, uint32_t area, uint32_t *attributes);
NavwiseStatus navwise_area_set_blocked(NavwiseWorld world,
                                       uint32_t area,
                                       int32_t blocked);
NavwiseStatus navwise_area_set_blocked_for(NavwiseWorld world,
                                           uint32_t area,
                                           int32_t team,
                                           int32_t blocked);
NavwiseStatus navwise_area_is_blocked_for(NavwiseWorld world, uint32_t area, int32_t team, int32_t *blocked);
NavwiseStatus navwise_world_clear_blocked(NavwiseWorld world);
NavwiseStatus navwise_hatch_set(NavwiseWorld world, const struct NavwiseVec3 *position);
NavwiseStatus navwise_hatch_set_from_zones(NavwiseWorld world,
                                           const struct NavwiseCaptureZone *zones,
                                           size_t count);
NavwiseStatus navwise_hatch_get(NavwiseWorld world,
                                struct NavwiseVec3 *position,
                                uint32_t *area);
NavwiseStatus navwise_spawn_clear(NavwiseWorld world);
NavwiseStatus navwise_spawn_add_point(NavwiseWorld world, int32_t team, const struct NavwiseVec3 *position);
NavwiseStatus navwise_spawn_room_probes(NavwiseWorld world,
                                        const struct NavwiseVec3 *mins,
                                        const struct NavwiseVec3 *maxs,
                                        struct NavwiseVec3 *out,
                                        size_t capacity,
                                        size_t *needed);
NavwiseStatus navwise_spawn_add_room(NavwiseWorld world,
                                     const struct NavwiseVec3 *mins,
                                     const struct NavwiseVec3 *maxs,
                                     const int32_t *inside,
                                     size_t count,
                                     int32_t *team);
NavwiseStatus navwise_nest_clear(NavwiseWorld world);
NavwiseStatus navwise_nest_add(NavwiseWorld world,
                               const char *name,
                               const struct NavwiseVec3 *origin,
                               uint32_t *nest);
NavwiseStatus navwise_nest_set_state(NavwiseWorld world, uint32_t nest, uint32_t state);
NavwiseStatus navwise_nest_name(NavwiseWorld world,
                                uint32_t nest,
                                char *out,
                                size_t capacity,
                                size_t *needed);
NavwiseStatus navwise_hint_add(NavwiseWorld world,
                               int32_t kind,
                               const char *name,
                               const struct NavwiseVec3 *origin,
                               uint32_t *hint);
NavwiseStatus navwise_nest_hints(NavwiseWorld world,
                                 uint32_t nest,
                                 struct NavwiseHint *out,
                                 size_t capacity,
                                 size_t *needed);
NavwiseStatus navwise_bombs_set(NavwiseWorld world, const struct NavwiseBomb *bombs, size_t count);
NavwiseStatus navwise_bombs_front(NavwiseWorld world, struct NavwiseFront *front);
NavwiseStatus navwise_nest_pick(NavwiseWorld world, int32_t engineer, uint32_t *nest, int32_t *reason);
NavwiseStatus navwise_nest_probe(NavwiseWorld world, int32_t engineer, int32_t *reason);
NavwiseStatus navwise_nest_reports(NavwiseWorld world,
                                   int32_t engineer,
                                   struct NavwiseNestReport *out,
                                   size_t capacity,
                                   size_t *needed);
NavwiseStatus navwise_nest_explain(NavwiseWorld world,
                                   uint32_t nest,
                                   int32_t engineer,
                                   char *out,
                                   size_t capacity,
                                   size_t *needed);
NavwiseStatus navwise_verdict_name(int32_t verdict, char *out, size_t capacity, size_t *needed);
NavwiseStatus navwise_reason_explain(int32_t reason, char *out, size_t capacity, size_t *needed);
NavwiseStatus navwise_nest_move_up(NavwiseWorld world,
                                   uint32_t nest,
                                   int32_t engineer,
                                   float whole_for,
                                   uint32_t *next);
NavwiseStatus navwise_nest_stale(NavwiseWorld world, uint32_t *out, size_t capacity, size_t *needed);
NavwiseStatus navwise_nest_cool(NavwiseWorld world, uint32_t nest);
NavwiseStatus navwise_view_what_if(NavwiseWorld world,
                                   const struct NavwiseVec3 *bomb,
                                   struct NavwiseMark *out,
                                   size_t capacity,
                                   size_t *needed);
NavwiseStatus navwise_view_beams(NavwiseWorld world,
                                 int32_t view,
                                 const struct NavwiseVec3 *position,
                                 struct NavwiseBeam *out,
                                 size_t capacity,
                                 size_t *count);
NavwiseStatus navwise_bot_init(struct NavwiseBot *bot,
                               size_t size);
NavwiseStatus navwise_bot_spawned(NavwiseWorld world,
                                  int32_t bot);
NavwiseStatus navwise_bot_died(NavwiseWorld world,
                               int32_t bot,
                               uint32_t area,
                               const struct NavwiseVec3 *position);
NavwiseStatus navwise_bot_stuck(NavwiseWorld world,
                                int32_t bot,
                                uint32_t area,
                                const struct NavwiseVec3 *position,
                                uint32_t *charged);
NavwiseStatus navwise_hazard_mark(NavwiseWorld world,
                                  int32_t team,
                                  uint32_t area,
                                  int32_t kind,
                                  float seconds,
                                  int32_t spread);
NavwiseStatus navwise_hazard_time_left(NavwiseWorld world,
                                       int32_t team,
                                       uint32_t area,
                                       int32_t ignores_smoke,
                                       float *seconds);
NavwiseStatus navwise_reservation_set(NavwiseWorld world,
                                      int32_t bot,
                                      int32_t team,
                                      const uint32_t *areas,
                                      size_t count);
NavwiseStatus navwise_reservation_count(NavwiseWorld world,
                                        int32_t team,
                                        uint32_t area,
                                        int32_t asker,
                                        uint32_t *count);
NavwiseStatus navwise_path_request_init(struct NavwisePathRequest *request, size_t size);
NavwiseStatus navwise_path_find(NavwiseWorld world,
                                const struct NavwiseBot *bot,
                                const struct NavwisePathRequest *request,
                                const struct NavwiseMultiplier *multipliers,
                                size_t multiplier_count,
                                struct NavwisePath *path,
                                uint32_t *areas,
                                size_t area_capacity,
                                struct NavwiseWaypoint *waypoints,
                                size_t waypoint_capacity);
NavwiseStatus navwise_path_find_segments(NavwiseWorld world,
                                         const struct NavwiseBot *bot,
                                         const struct NavwisePathRequest *request,
                                         const struct NavwiseMultiplier *multipliers,
                                         size_t multiplier_count,
                                         struct NavwisePath *path,
                                         uint32_t *areas,
                                         size_t area_capacity,
                                         struct NavwiseSegment *segments,
                                         size_t segment_capacity);
NavwiseStatus navwise_cost_set_area(NavwiseWorld world,
                                    uint32_t area,
                                    float cost);
NavwiseStatus navwise_cost_get_area(NavwiseWorld world, uint32_t area, float *cost);
NavwiseStatus navwise_cost_set_link(NavwiseWorld world, uint32_t from, uint32_t to, float cost);
NavwiseStatus navwise_cost_get_link(NavwiseWorld world, uint32_t from, uint32_t to, float *cost);
NavwiseStatus navwise_cost_clear(NavwiseWorld world);
NavwiseStatus navwise_areas_in_box(NavwiseWorld world,
                                   const struct NavwiseVec3 *mins,
                                   const struct NavwiseVec3 *maxs,
                                   uint32_t *out,
                                   size_t capacity,
                                   size_t *needed);
NavwiseStatus navwise_areas_in_radius(NavwiseWorld world,
                                      const struct NavwiseVec3 *center,
                                      float radius,
                                      struct NavwiseAreaDistance *out,
                                      size_t capacity,
                                      size_t *needed);
NavwiseStatus navwise_areas_within(NavwiseWorld world,
                                   const struct NavwiseBot *bot,
                                   float range,
                                   struct NavwiseAreaDistance *out,
                                   size_t capacity,
                                   size_t *needed);
NavwiseStatus navwise_travel_distance(NavwiseWorld world,
                                      const struct NavwiseBot *bot,
                                      uint32_t area,
                                      const struct NavwiseVec3 *position,
                                      float *distance);
NavwiseStatus navwise_straight_walk(NavwiseWorld world,
                                    const struct NavwiseBot *bot,
                                    uint32_t area,
                                    const struct NavwiseVec3 *position,
                                    struct NavwisePlace *end);
NavwiseStatus navwise_point_filter_init(struct NavwisePointFilter *filter, size_t size);
NavwiseStatus navwise_random_point(NavwiseWorld world,
                                   const struct NavwisePointFilter *filter,
                                   const struct NavwiseBot *bot,
                                   struct NavwisePlace *point);
NavwiseStatus navwise_follow_init(struct NavwiseFollow *follow, size_t size);
NavwiseStatus navwise_follower_start(NavwiseWorld world,
                                     const struct NavwiseBot *bot,
                                     const struct NavwiseFollow *follow);
NavwiseStatus navwise_follower_move_goal(NavwiseWorld world,
                                         int32_t bot,
                                         uint32_t area,
                                         const struct NavwiseVec3 *position);
NavwiseStatus navwise_follower_update(NavwiseWorld world,
                                      int32_t bot,
                                      const struct NavwiseVec3 *position,
                                      const struct NavwiseVec3 *velocity,
                                      int32_t on_ground,
                                      struct NavwiseGuidance *guidance);
NavwiseStatus navwise_follower_stop(NavwiseWorld world, int32_t bot);
NavwiseStatus navwise_follower_segments(NavwiseWorld world,
                                        int32_t bot,
                                        struct NavwiseSegment *out,
                                        size_t capacity,
                                        size_t *needed);
NavwiseStatus navwise_search_run(NavwiseWorld world,
                                 const struct NavwiseBot *bot,
                                 int32_t kind,
                                 const struct NavwiseVec3 *goal,
                                 const struct NavwisePlace *threats,
                                 size_t threat_count,
                                 const int32_t *sights,
                                 size_t sight_count,
                                 struct NavwiseFound *found,
                                 struct NavwiseSkipped *skipped,
                                 size_t skipped_capacity);
NavwiseStatus navwise_search_areas(NavwiseWorld world,
                                   const struct NavwiseBot *bot,
                                   int32_t kind,
                                   uint32_t *out,
                                   size_t capacity,
                                   size_t *needed);
NavwiseStatus navwise_goal_init(struct NavwiseGoal *goal, size_t size);
NavwiseStatus navwise_goal_set(NavwiseWorld world, int32_t bot, const struct NavwiseGoal *goal);
NavwiseStatus navwise_goal_move(NavwiseWorld world,
                                int32_t bot,
                                uint32_t area,
                                const struct NavwiseVec3 *position);
NavwiseStatus navwise_goal_end(NavwiseWorld world, int32_t bot);
NavwiseStatus navwise_goal_state(NavwiseWorld world, int32_t bot, struct NavwiseGoalState *state);
NavwiseStatus navwise_turn_init(struct NavwiseTurn *turn,
                                size_t size);
NavwiseStatus navwise_turn_end(NavwiseWorld world,
                               const struct NavwiseBot *bot,
                               const struct NavwiseTurn *turn,
                               struct NavwiseTurnResult *result);
NavwiseStatus navwise_schema_get(NavwiseWorld world, struct NavwiseSchema *schema);
NavwiseStatus navwise_schema_column(NavwiseWorld world, uint32_t index, struct NavwiseColumn *column);
NavwiseStatus navwise_schema_find(NavwiseWorld world,
                                  const char *name,
                                  uint32_t *index);
NavwiseStatus navwise_frame_begin(NavwiseWorld world, const struct NavwiseFrame *frame);
NavwiseStatus navwise_frame_add_player(NavwiseWorld world, const struct NavwisePlayer *player);
NavwiseStatus navwise_frame_add_objective(NavwiseWorld world, const struct NavwiseObjective *objective);
NavwiseStatus navwise_frame_add_pickup(NavwiseWorld world, int32_t available, float returns_in);
NavwiseStatus navwise_frame_commit(NavwiseWorld world);
NavwiseStatus navwise_observation_get(NavwiseWorld world,
                                      int32_t bot,
                                      float *out,
                                      size_t capacity,
                                      size_t *needed);
NavwiseStatus navwise_observation_derived(NavwiseWorld world,
                                          int32_t bot,
                                          float *out,
                                          size_t capacity,
                                          size_t *needed);
NavwiseStatus navwise_recording_start(NavwiseWorld world,
                                      const char *folder,
                                      float tick_rate,
                                      float frame_rate);
NavwiseStatus navwise_recording_add(NavwiseWorld world,
                                    int32_t bot,
                                    const struct NavwiseVec3 *wish_velocity,
                                    const struct NavwiseVec3 *view_angles,
                                    uint32_t buttons);
NavwiseStatus navwise_recording_stop(NavwiseWorld world);
NavwiseStatus navwise_recording_status(NavwiseWorld world, struct NavwiseRecording *recording);
NavwiseStatus navwise_recording_explain(NavwiseWorld world, char *out, size_t capacity, size_t *needed);
NavwiseStatus navwise_steering_step(NavwiseWorld world,
                                    const uint32_t *buildings,
                                    size_t count,
                                    uint32_t waiting,
                                    struct NavwisePlan *plan);
NavwiseStatus navwise_steering_replace_offer(NavwiseWorld world,
                                             int32_t nest);
NavwiseStatus navwise_steering_stock_allows(NavwiseWorld world,
                                            uint32_t nest,
                                            float forward_range,
                                            float backward_range,
                                            float min_distance,
                                            int32_t *allowed);
NavwiseStatus navwise_watch_set_ignored(NavwiseWorld world,
                                        int32_t bot,
                                        int32_t ignored);
NavwiseStatus navwise_watch_parse_stuck(const char *line, uint32_t *userid);
NavwiseStatus navwise_watch_spawned(NavwiseWorld world, int32_t bot);
NavwiseStatus navwise_watch_died(NavwiseWorld world, const struct NavwiseWatchedBot *bot);
NavwiseStatus navwise_watch_stuck(NavwiseWorld world,
                                  const struct NavwiseWatchedBot *bot);
NavwiseStatus navwise_watch_turn(NavwiseWorld world,
                                 const struct NavwiseWatchedBot *bot,
                                 int32_t *advice);
NavwiseStatus navwise_watch_rescue_spots(NavwiseWorld world,
                                         const struct NavwiseWatchedBot *bot,
                                         struct NavwiseVec3 *out,
                                         size_t capacity,
                                         size_t *needed);
NavwiseStatus navwise_watch_avoided_areas(NavwiseWorld world,
                                          uint32_t *out,
                                          size_t capacity,
                                          size_t *needed);
NavwiseStatus navwise_view_penalty_beams(NavwiseWorld world,
                                         const struct NavwiseVec3 *position,
                                         struct NavwiseBeam *out,
                                         size_t capacity,
                                         size_t *count);
NavwiseStatus navwise_view_penalty_text(NavwiseWorld world, char *out, size_t capacity, size_t *needed);
NavwiseStatus navwise_view_search_beams(NavwiseWorld world,
                                        const struct NavwiseSearchView *view,
                                        struct NavwiseBeam *out,
                                        size_t capacity,
                                        size_t *count);
NavwiseStatus navwise_view_search_text(NavwiseWorld world,
                                       const struct NavwiseSearchView *view,
                                       char *out,
                                       size_t capacity,
                                       size_t *needed);
NavwiseStatus navwise_journal_set_folder(NavwiseWorld world,
                                         const char *folder);
NavwiseStatus navwise_journal_explain(NavwiseWorld world,
                                      char *out,
                                      size_t capacity,
                                      size_t *needed);
#ifdef __cplusplus
}
#endif
#endif
