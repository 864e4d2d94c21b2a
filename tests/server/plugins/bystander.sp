// Another author's plugin: it overrules offers, hears of nests taken, and asks the library things.
#pragma semicolon 1
#pragma newdecls required

#include <sourcemod>
#include <navwise>

static int s_Unwanted = -1;
static int s_Replacement = -1;

// With no replacement, the nest is vetoed.
public void Overrule(int unwanted, int replacement)
{
	s_Unwanted = unwanted;
	s_Replacement = replacement;
}

public Action Navwise_OnNestOffered(int &nest)
{
	if (nest != s_Unwanted)
		return Plugin_Continue;
	nest = s_Replacement;
	return nest == -1 ? Plugin_Handled : Plugin_Changed;
}

public void Navwise_OnNestTaken(int engineer, int nest)
{
	PrintToServer("%d took %d", engineer, nest);
}

public int CountAreas()
{
	NavwiseMeshInfo info;
	Navwise_MeshInfo(info);
	return info.areas;
}

public bool IsInSpawnRoom(int area)
{
	NavwiseArea info;
	Navwise_AreaInfo(area, info);
	return info.spawn_room_teams != 0;
}

public void RecordStuck(int area)
{
	Navwise_AreaRecordStuck(area);
}

public int CountStucks(int area)
{
	NavwisePenalty penalty;
	Navwise_AreaPenalty(area, penalty);
	return penalty.stucks;
}

public int GetSetting(const char[] key)
{
	char value[32];
	Navwise_SettingsGet(key, value, sizeof(value));
	return StringToInt(value);
}

// Only a debug build of the library knows this key.
public void ForcePanic()
{
	Navwise_SettingsSet("debug_panic", "1");
}
