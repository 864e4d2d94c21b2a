// sm_whereami tells a player what Navwise knows about the spot where they stand, and the log says
// which nest each engineer takes. Navwise is optional: this loads without it.

#include <sourcemod>
#undef REQUIRE_EXTENSIONS
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

public void OnPluginStart()
{
	RegConsoleCmd("sm_whereami", Command_WhereAmI, "Describes the nav area under you.");
}

Action Command_WhereAmI(int client, int args)
{
	if (!Navwise_IsAvailable() || !Navwise_HasMesh())
	{
		ReplyToCommand(client, "Navwise has no mesh for this map.");
		return Plugin_Handled;
	}

	int area = 0;
	if (client != 0)
	{
		float position[3];
		GetClientAbsOrigin(client, position);
		area = Navwise_AreaNearest(position, 200.0);
	}
	if (area == 0)
	{
		ReplyToCommand(client, "You are off the mesh.");
		return Plugin_Handled;
	}

	NavwisePenalty penalty;
	Navwise_AreaPenalty(area, penalty);
	ReplyToCommand(client, "Area %d: %d stucks, %d deaths.", area, penalty.stucks, penalty.deaths);

	float distance;
	if (Navwise_AreaDistance(area, distance))
	{
		ReplyToCommand(client, "The hatch is %.0f units away.", distance);
	}

	any links[16 * sizeof(NavwiseLink)];
	int count = Navwise_AreaLinks(area, links, sizeof(links));
	for (int i = 0; i < count; i++)
	{
		NavwiseLink link;
		Navwise_ListGet(links, i, link, sizeof(link));
		ReplyToCommand(client, "It leads to area %d, with a rise of %.0f.", link.to, link.rise);
	}
	return Plugin_Handled;
}

public void Navwise_OnNestTaken(int engineer, int nest)
{
	char name[64];
	GetEntPropString(nest, Prop_Data, "m_iName", name, sizeof(name));
	LogMessage("Engineer %d took nest \"%s\".", engineer, name);
}
