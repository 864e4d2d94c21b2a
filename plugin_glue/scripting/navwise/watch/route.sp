// Reads what the map's volumes and prerequisites make of one robot's route, and asks the library for the points on it.

// For all volumes of one kind together.
#define MAX_VOLUME_AREAS 8192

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
		if (GetEntProp(volume, Prop_Data, "m_isDisabled") || (team > 0 && team != TEAM_ROBOTS) || !Passes(client, ownTags, volume))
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

// The entity that a func_nav_prerequisite sends the robot to.
static bool FindGoal(int client, const char[] ownTags, float goal[3])
{
	float position[3], spawn[3];
	GetClientAbsOrigin(client, position);
	Robots_GetFirstPosition(client, spawn);
	for (int volume = -1; (volume = FindEntityByClassname(volume, "func_nav_prerequisite")) != -1;)
	{
		NavwisePrerequisite prerequisite;
		char tags[512];
		ReadPrerequisite(volume, prerequisite, tags, sizeof(tags));
		if (!Navwise_RobotIsSent(prerequisite, tags, ownTags, position, spawn))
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

static void ReadPrerequisite(int volume, NavwisePrerequisite prerequisite, char[] tags, int size)
{
	prerequisite.is_disabled = GetEntProp(volume, Prop_Data, "m_isDisabled") != 0;
	prerequisite.task = GetEntProp(volume, Prop_Data, "m_task");
	GetEntityBox(volume, prerequisite.mins, prerequisite.maxs);
	int filter = GetEntPropEnt(volume, Prop_Data, "m_hFilter");
	prerequisite.has_filter = filter != -1;
	prerequisite.filters_tags = filter != -1 && HasEntProp(filter, Prop_Data, "m_bRequireAllTags");
	if (!prerequisite.filters_tags)
		return;
	prerequisite.requires_all_tags = GetEntProp(filter, Prop_Data, "m_bRequireAllTags") != 0;
	prerequisite.is_negated = GetEntProp(filter, Prop_Data, "m_bNegated") != 0;
	GetEntPropString(filter, Prop_Data, "m_iszTags", tags, size);
}

static bool Passes(int client, const char[] ownTags, int entity)
{
	char tags[512];
	GetEntPropString(entity, Prop_Data, "m_iszTags", tags, sizeof(tags));
	return Navwise_RobotPasses(client, ownTags, tags);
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
