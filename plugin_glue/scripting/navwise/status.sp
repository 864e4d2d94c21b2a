// sm_navwise_status: what is in use, and what is wrong.

void Status_OnPluginStart()
{
	RegAdminCmd("sm_navwise_status", Command_Status, ADMFLAG_GENERIC, "Shows Navwise's mode, mesh and counts, and what is wrong");
}

// What is being done to the game, in a few words.
void Status_DescribeMasking(char[] text, int size)
{
	if (!g_HasMesh)
		strcopy(text, size, "not steering: there is no mesh");
	else if (g_IsMeshWrong)
		strcopy(text, size, "not steering: the game uses another mesh");
	else if (!g_IsMvM)
		strcopy(text, size, "not steering: this is not Mann vs. Machine");
	else if (g_Mode != Mode_On)
		strcopy(text, size, "the game chooses the nests");
	else if (!Cvars_Exist())
		strcopy(text, size, "not steering: the game lacks the tf_bot_engineer_mvm cvars");
	else if (g_MaskingProblem[0])
		strcopy(text, size, "not steering: the game took a masked nest");
	else if (!g_AreDistancesChecked)
		strcopy(text, size, "not steering until the self-test's check of distances has passed");
	else if (g_IsResting)
		strcopy(text, size, "steering begins with the next wave");
	else if (!g_Plan.masks && !Metric_HasStockDistances())
		strcopy(text, size, "the game chooses the nests: the mesh has no stock distances");
	else if (!g_Plan.masks)
		strcopy(text, size, "the game chooses the nests: the policy is stock, or an offer went untaken");
	else
	{
		char nest[96];
		Nests_Describe(g_Plan.offer, nest, sizeof(nest));
		FormatEx(text, size, "offering %s%s", nest, g_Plan.walkers_only ? " to walking engineers only" : g_Plan.evicts ? ", and moving an engineer up" : "");
	}
}

static Action Command_Status(int client, int argumentCount)
{
	if (!g_HasExtension)
	{
		Install_ReportNotRunning(client);
		return Plugin_Handled;
	}
	if (g_HasFailed)
	{
		Reply(client, "Stopped by an error: see SourceMod's error log. The game uses its own logic until the next map or sm_navwise_reload.");
		return Plugin_Handled;
	}

	CatchUp();
	char text[256];
	Status_DescribeMasking(text, sizeof(text));
	Reply(client, "Mode %s; %s.", g_ModeNames[g_Mode], text);
	Navwise_Version(text, sizeof(text));
	Report(client, "Version %s, map %s, mission %s", text, g_MapName, g_MissionName[0] ? g_MissionName : "none");
	Install_ReportStatus(client);
	Status_DescribeSettings(text, sizeof(text));
	Report(client, "%s", text);
	if (g_SettingsProblem[0])
		Report(client, "Problem: %s", g_SettingsProblem);
	if (g_HasMesh)
		ReportWorld(client);
	else
		Report(client, "Problem: %s", g_MeshProblem);
	Observe_ReportStatus(client);
	SelfTest_ReportStatus(client);
	Watch_ReportStatus(client);
	Record_ReportStatus(client);
	EndReport(client);
	return Plugin_Handled;
}

void Status_DescribeSettings(char[] text, int size)
{
	static const char keys[][] = { "policy", "metric", "forward_range", "backward_range", "min_distance", "teleport_ahead" };
	char line[256], value[32];
	for (int i = 0; i < sizeof(keys); i++)
	{
		Navwise_SettingsGet(keys[i], value, sizeof(value));
		Format(line, sizeof(line), "%s%s%s %s", line, i ? ", " : "", keys[i], value);
	}
	FormatEx(text, size, "Settings: %s", line);
}

void Status_DescribeMesh(char[] text, int size)
{
	NavwiseMeshInfo mesh;
	Navwise_MeshInfo(mesh);
	FormatEx(text, size, "Mesh: %s, %d areas, %d blocked for robots (by the game's %s)",
		g_MeshSource, mesh.areas, Blocked_Count(), Blocked_IsFromScripts() ? "scripts" : "events");
}

static void ReportWorld(int client)
{
	char text[768];
	Status_DescribeMesh(text, sizeof(text));
	Report(client, "%s", text);
	if (g_IsMeshWrong)
	{
		MeshCheck_Explain(text, sizeof(text));
		Report(client, "Problem: %s", text);
	}
	if (!g_IsMvM)
		return;
	if (g_MaskingProblem[0])
		Report(client, "Problem: %s", g_MaskingProblem);

	int open, occupied, bare;
	for (int nest = 0; nest < g_NestCount; nest++)
	{
		open += g_Nests[nest].isOpen ? 1 : 0;
		occupied += g_Nests[nest].engineer ? 1 : 0;
		bare += g_Nests[nest].site == -1 ? 1 : 0;
	}
	Report(client, "Nests: %d (%d open, %d occupied), hints: %d, bombs: %d, engineers waiting: %d",
		g_NestCount, open, occupied, g_HintCount, g_BombCount, g_WaitingCount);

	float hatch[3];
	int hatchArea;
	if (!Navwise_HatchGet(hatch, hatchArea))
		Report(client, "Problem: the map has no hatch (func_capturezone).");
	else if (!hatchArea)
		Report(client, "Problem: the hatch at %.0f %.0f %.0f is off the mesh.", hatch[0], hatch[1], hatch[2]);
	if (!g_NestCount)
		Report(client, "Problem: the map has no bot_hint_engineer_nest.");
	if (bare)
		Report(client, "Problem: nests with no hint of their name: %d. An engineer builds nothing there.", bare);
	if (!Metric_IsUsable())
	{
		Report(client, "Problem: the mesh is too complex for stock distances, which the settings policy and metric ask for.");
		return;
	}
	NavwiseFront front;
	Navwise_BombsFront(front);
	if (front.ignores_blocking)
		Report(client, "Problem: blocked areas cut every bomb off from the hatch, so distances ignore them.");
}
