// Stands for a plugin that keeps a cost and a follower in the shared world, and may load a mesh itself.

#pragma semicolon 1
#pragma newdecls required

#include <sourcemod>
#include <navwise>

static const int AREA = 1010;

public void OnMapStart()
{
	PrintToServer("map start");
}

public void Navwise_OnMeshLoaded()
{
	PrintToServer("mesh loaded");
	Navwise_CostSetArea(AREA, 30.0);
}

public bool HasPlugin()
{
	return LibraryExists(NAVWISE_PLUGIN_LIBRARY);
}

public int Cost()
{
	return RoundToNearest(Navwise_CostGetArea(AREA));
}

public bool Load(const char[] path)
{
	File file = OpenFile(path, "rb", true, "MOD");
	bool isLoaded = Navwise_FileRead(file) && Navwise_MeshLoad(path);
	delete file;
	return isLoaded;
}

public void Observe(int client)
{
	float observation[NAVWISE_MAX_OBSERVATION_WIDTH];
	Navwise_ObservationGet(client, observation, sizeof(observation));
}
