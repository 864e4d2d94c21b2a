// Finds the mesh where the game does, and hands it to the library.

// Where the mesh was found, or else why there is none.
char g_MeshSource[PLATFORM_MAX_PATH];
char g_MeshProblem[512];

static char s_Name[PLATFORM_MAX_PATH];

void Mesh_OnMapStart()
{
	GetCurrentMap(g_MapName, sizeof(g_MapName));
	// The game seeks a workshop map's mesh under the bare name. Any other map keeps its folder.
	if (!strncmp(g_MapName, "workshop/", 9) || !strncmp(g_MapName, "workshop\\", 9))
		Navwise_BareName(g_MapName, g_MapName, sizeof(g_MapName));
	s_Name[0] = '\0';
}

// Loads the map's own mesh, or the one that the setting nav_file names, unless it is loaded already.
// Returns whether it tried.
bool Mesh_Select(const char[] navFile, bool retry)
{
	char name[PLATFORM_MAX_PATH];
	if (navFile[0])
		strcopy(name, sizeof(name), navFile[strncmp(navFile, "maps/", 5, false) ? 0 : 5]);
	else
		name = g_MapName;
	int length = strlen(name);
	if (length > 4 && StrEqual(name[length - 4], ".nav", false))
		name[length - 4] = '\0';
	bool isSame = StrEqual(name, s_Name);
	if (isSame && (g_HasMesh || !retry))
		return false;
	if (s_Name[0] && !isSame)
		Terrain_ForgetBlocked();
	s_Name = name;

	g_HasMesh = Load(name);
	if (g_HasMesh)
	{
		// Loading has emptied the world.
		Terrain_OnMeshLoaded();
		Nests_OnMeshLoaded();
		Bombs_Rescan();
	}
	else
	{
		Steering_Release();
		// Many maps of other modes have no mesh, and need none.
		if (g_IsMvM)
			LogError("%s", g_MeshProblem);
	}
	return true;
}

// The default path id, GAME, would prefer a packed copy to the loose one that the game uses.
static bool Load(const char[] name)
{
	char path[PLATFORM_MAX_PATH];
	FormatEx(path, sizeof(path), "maps/%s.nav", name);
	File file = OpenFile(path, "rb", true, "MOD");
	bool isPacked = !file;
	if (!file)
		file = OpenFile(path, "rb", true, "BSP");
	if (!file && (file = OpenFile("maps/embed.nav", "rb", true, "BSP")))
		path = "maps/embed.nav";
	if (!file)
	{
		FormatEx(g_MeshProblem, sizeof(g_MeshProblem),
			"No mesh: %s is neither among the game's files nor packed in the map, which has no maps/embed.nav either.", path);
		return false;
	}

	FormatEx(g_MeshSource, sizeof(g_MeshSource), "%s (%s)", path, isPacked ? "packed in the map" : "among the game's files");
	bool isRead = Navwise_FileRead(file);
	delete file;
	if (!isRead)
		FormatEx(g_MeshProblem, sizeof(g_MeshProblem), "%s could not be read.", g_MeshSource);
	return isRead && Navwise_MeshLoad(g_MeshSource, g_MeshProblem, sizeof(g_MeshProblem));
}
