// Reads what the map's volumes and prerequisites make of one robot's route, and asks the library for the points on it.

// For all volumes of one kind together.
#define MAX_VOLUME_AREAS 8192

static const int TASK_MOVE_TO_ENTITY = 2;

// Fills a list of NavwiseRobotSpot, and returns their number.
int Route_ListSpots(int client, any[] spots, int size)
{
	static int avoided[MAX_VOLUME_AREAS], preferred[MAX_VOLUME_AREAS];
	char tags[512];
	if (Script_Ask("AskTags(%d)", client))
		Script_ReadText(tags, sizeof(tags));
	int avoidedCount = ListAreas("func_nav_avoid", client, tags, avoided);
	int preferredCount = ListAreas("func_nav_prefer", client, tags, preferred);
	float goal[3];
	if (FindGoal(client, tags, goal))
		return Navwise_RobotSpots(client, goal, avoided, avoidedCount, preferred, preferredCount, spots, size);
	return Navwise_RobotSpots(client, NULL_VECTOR, avoided, avoidedCount, preferred, preferredCount, spots, size);
}

// The areas whose centres lie in the volumes of a class that the robot heeds.
static int ListAreas(const char[] classname, int client, const char[] ownTags, int[] areas)
{
	int count;
	for (int volume = -1; count < MAX_VOLUME_AREAS && (volume = FindEntityByClassname(volume, classname)) != -1;)
	{
		int team = GetEntProp(volume, Prop_Data, "m_team");
		if (GetEntProp(volume, Prop_Data, "m_isDisabled") || (team > 0 && team != TEAM_ROBOTS) || !Passes(client, ownTags, NAVWISE_TAGS_COST, volume))
			continue;
		float mins[3], maxs[3];
		GetEntityBox(volume, mins, maxs);
		int end = count + Navwise_AreasInBox(mins, maxs, areas[count], MAX_VOLUME_AREAS - count);
		for (int i = count; i < end; i++)
		{
			NavwiseArea info;
			Navwise_AreaInfo(areas[i], info);
			if (IsInsideEntity(info.center, volume))
				areas[count++] = areas[i];
		}
	}
	return count;
}

// A func_nav_prerequisite sends the robots that pass its filter to an entity, as it sends gatebots to a gate.
// They go on when they have left it, so one that the robot spawned in counts too.
static bool FindGoal(int client, const char[] ownTags, float goal[3])
{
	float position[3], spawn[3];
	GetClientAbsOrigin(client, position);
	Robots_GetFirstPosition(client, spawn);
	for (int volume = -1; (volume = FindEntityByClassname(volume, "func_nav_prerequisite")) != -1;)
	{
		if (GetEntProp(volume, Prop_Data, "m_isDisabled") || GetEntProp(volume, Prop_Data, "m_task") != TASK_MOVE_TO_ENTITY
			|| !(IsOverOrInBox(position, volume) || IsOverOrInBox(spawn, volume)) || !PassesFilter(client, ownTags, volume))
			continue;
		char name[128];
		GetEntPropString(volume, Prop_Data, "m_taskEntityName", name, sizeof(name));
		int target = FindNamed(name);
		if (target != -1)
		{
			GetEntityCenter(target, goal);
			return true;
		}
	}
	return false;
}

// The game marks whole areas, and robots spawn above them.
static bool IsOverOrInBox(const float position[3], int entity)
{
	float mins[3], maxs[3];
	GetEntityBox(entity, mins, maxs);
	return mins[0] <= position[0] <= maxs[0] && mins[1] <= position[1] <= maxs[1] && mins[2] <= position[2] + 72.0;
}

// Only a filter of tags can be read. Any other is taken to leave the robot out.
static bool PassesFilter(int client, const char[] ownTags, int trigger)
{
	int filter = GetEntPropEnt(trigger, Prop_Data, "m_hFilter");
	if (filter == -1)
		return true;
	if (!HasEntProp(filter, Prop_Data, "m_bRequireAllTags"))
		return false;
	NavwiseTagTest test = GetEntProp(filter, Prop_Data, "m_bRequireAllTags") ? NAVWISE_TAGS_ALL : NAVWISE_TAGS_ANY;
	return Passes(client, ownTags, test, filter) != (GetEntProp(filter, Prop_Data, "m_bNegated") != 0);
}

static bool Passes(int client, const char[] ownTags, NavwiseTagTest test, int entity)
{
	char tags[512];
	GetEntPropString(entity, Prop_Data, "m_iszTags", tags, sizeof(tags));
	return Navwise_RobotPasses(client, ownTags, test, tags);
}

static int FindNamed(const char[] name)
{
	char other[128];
	for (int entity = -1; name[0] && (entity = FindEntityByClassname(entity, "*")) != -1;)
	{
		if (GetEntPropString(entity, Prop_Data, "m_iName", other, sizeof(other)) && StrEqual(name, other, false))
			return entity;
	}
	return -1;
}
