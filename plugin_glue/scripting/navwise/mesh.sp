// Finds the mesh where the game does, and hands it to the library.

// Where the mesh was found, or else why there is none.
char g_MeshSource[PLATFORM_MAX_PATH];
char g_MeshProblem[512];

static GlobalForward s_OnMeshLoaded;
static char s_Name[PLATFORM_MAX_PATH];
// The Navwise_MeshSerial() of the world that the plugin has filled in, and of the one that other plugins were told of.
static int s_Serial;
static int s_AnnouncedSerial;

void Mesh_OnPluginStart(bool isLate)
{
	s_OnMeshLoaded = new GlobalForward("Navwise_OnMeshLoaded", ET_Ignore);
	// A plugin that is reloaded keeps the mesh, and so must not tell of it again.
	if (isLate && g_HasExtension)
		s_AnnouncedSerial = Navwise_MeshSerial();
}

// Takes over a mesh that another plugin has loaded, and returns whether there was one. The mesh check then tells
// whether it is the game's.
bool Mesh_Follow()
{
	if (Navwise_MeshSerial() == s_Serial || !Navwise_HasMesh())
		return false;
	g_MeshSource = "another plugin's";
	OnLoaded();
	return true;
}

void Mesh_Announce()
{
	if (!g_HasMesh || s_AnnouncedSerial == s_Serial)
		return;
	s_AnnouncedSerial = s_Serial;
	Call_StartForward(s_OnMeshLoaded);
	Call_Finish();
}

// Loading has emptied the world.
static void OnLoaded()
{
	g_HasMesh = true;
	s_Serial = Navwise_MeshSerial();
	Terrain_OnMeshLoaded();
	Nests_OnMeshLoaded();
	Bombs_Rescan();
}

void Mesh_OnMapStart()
{
	GetCurrentMap(g_MapName, sizeof(g_MapName));
	// The game seeks a workshop map's mesh under the bare name. Any other map keeps its folder.
	if (!strncmp(g_MapName, "workshop/", 9) || !strncmp(g_MapName, "workshop\\", 9))
		Navwise_BareName(g_MapName, g_MapName, sizeof(g_MapName));
	s_Name[0] = '\0';
}

// Loads the map's own mesh, or the one that is named, unless it is loaded already.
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

	if (Load(name))
	{
		OnLoaded();
	}
	else
	{
		g_HasMesh = false;
		s_Serial = Navwise_MeshSerial();
		Masking_Release();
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
	// Loading the same file again would wipe other plugins' costs and followers.
	return isRead && (Navwise_MeshMatchesFile() || Navwise_MeshLoad(g_MeshSource, g_MeshProblem, sizeof(g_MeshProblem)));
}
