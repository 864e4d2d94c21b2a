// Reads the keys that concern Navwise from the mission's file, and from the files that it names with #base.

// A real mission has a handful.
#define MAX_MISSION_FILES 32

// sigsegv-mvm's CustomNavFile, or empty; and its ReverseWinConditions.
char g_MissionMesh[PLATFORM_MAX_PATH];
bool g_IsReverseMission;

static char s_Reverse[16];
static char s_Files[MAX_MISSION_FILES][PLATFORM_MAX_PATH];
static int s_FilesRead;

void Mission_Forget()
{
	g_MissionMesh[0] = s_Reverse[0] = '\0';
	g_IsReverseMission = false;
}

void Mission_Read(const char[] path)
{
	Mission_Forget();
	// Without sigsegv-mvm the game drops these keys, or refuses the mission.
	if (!FindConVar("sig_pop_popmgr_extensions"))
		return;
	s_FilesRead = 0;
	ReadMissionFile(path);
	Navwise_FileBegin();
	g_IsReverseMission = StringToInt(s_Reverse) != 0;
}

// A file's own keys win over those of its bases.
static void ReadMissionFile(const char[] path)
{
	File file = NoteFile(path) ? OpenFile(path, "rb", true, "GAME") : null;
	bool isRead = file && Navwise_FileRead(file);
	delete file;
	if (!isRead)
		return;
	if (!g_MissionMesh[0])
		ReadLastValue("CustomNavFile", g_MissionMesh, sizeof(g_MissionMesh));
	if (!s_Reverse[0])
		ReadLastValue("ReverseWinConditions", s_Reverse, sizeof(s_Reverse));

	char bases[2048], base[PLATFORM_MAX_PATH];
	Navwise_MissionValues("#base", bases, sizeof(bases));
	int folder = strcopy(base, sizeof(base), path);
	while (folder > 0 && base[folder - 1] != '/' && base[folder - 1] != '\\')
		folder--;
	for (int at, length; (length = SplitString(bases[at], "\n", base[folder], sizeof(base) - folder)) != -1; at += length)
		ReadMissionFile(base);
}

// Returns false for a file that has been read already, and past the limit.
static bool NoteFile(const char[] path)
{
	for (int i = 0; i < s_FilesRead; i++)
	{
		if (StrEqual(s_Files[i], path, false))
			return false;
	}
	return s_FilesRead < MAX_MISSION_FILES && strcopy(s_Files[s_FilesRead++], sizeof(s_Files[]), path) > 0;
}

static void ReadLastValue(const char[] key, char[] value, int size)
{
	char lines[1024];
	Navwise_MissionValues(key, lines, sizeof(lines));
	for (int at; StrContains(lines[at], "\n") != -1;)
		at += SplitString(lines[at], "\n", value, size);
}
