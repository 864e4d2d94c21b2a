// The cheap part of the self-test: whether our mesh is the game's. It rides on each pass over the
// blocked areas, and compares the number of areas, the sum of their ids, and where a few of them lie.

// The ids of a larger mesh do not fit into the plugin's memory at once, and are not summed.
static const int MAX_SUMMED_AREAS = 100000;
// The script cuts the fractions off.
static const float CENTER_TOLERANCE = 2.0;

// How our mesh differs from the game's, while g_IsMeshWrong is set.
char g_MeshDifference[128];

static int s_IdSum;
// An area of the game's that our mesh lacks or has elsewhere; or 0.
static int s_StrayArea;

void MeshCheck_OnMeshLoaded()
{
	g_IsMeshWrong = false;
}

void MeshCheck_Begin()
{
	s_IdSum = s_StrayArea = 0;
}

// Reads its part of an answer of AskBlocked.
void MeshCheck_ReadBatch()
{
	s_IdSum += Script_Read();
	if (!Script_HasMore())
		return;
	int area = Script_Read();
	float x = float(Script_Read());
	float y = float(Script_Read());
	NavwiseArea info;
	bool exists = Navwise_AreaExists(area);
	if (exists)
		Navwise_AreaInfo(area, info);
	if (!exists || FloatAbs(info.center[0] - x) > CENTER_TOLERANCE || FloatAbs(info.center[1] - y) > CENTER_TOLERANCE)
		s_StrayArea = area;
}

void MeshCheck_End(int gameAreas)
{
	NavwiseMeshInfo mesh;
	Navwise_MeshInfo(mesh);
	bool wasWrong = g_IsMeshWrong;
	g_IsMeshWrong = true;
	if (mesh.areas != gameAreas)
		FormatEx(g_MeshDifference, sizeof(g_MeshDifference), "ours has %d areas and the game's has %d", mesh.areas, gameAreas);
	else if (s_StrayArea)
		FormatEx(g_MeshDifference, sizeof(g_MeshDifference), "ours lacks the game's area %d or has it elsewhere", s_StrayArea);
	else if (mesh.areas <= MAX_SUMMED_AREAS && SumIds(mesh.areas) != s_IdSum)
		g_MeshDifference = "their areas have different ids";
	else
		g_IsMeshWrong = false;

	if (g_IsMeshWrong && !wasWrong)
	{
		char text[768];
		MeshCheck_Explain(text, sizeof(text));
		LogError("%s", text);
		Masking_Release();
	}
}

void MeshCheck_Explain(char[] text, int size)
{
	FormatEx(text, size, "The game does not use the mesh %s: %s. Navwise leaves the nests and the robots to the game. "
		... "If a mod has loaded another file, name it as the mission's nav_file in navwise.cfg.", g_MeshSource, g_MeshDifference);
}

static int SumIds(int count)
{
	int[] ids = new int[count + 1];
	int sum;
	for (int i = Navwise_MeshAreas(ids, count) - 1; i >= 0; i--)
		sum += ids[i] & 0xFFFF;
	return sum;
}
