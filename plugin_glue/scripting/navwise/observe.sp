// The mode `observe`: logs the game's picks beside ours, and checks them against our model of the game's rule.

// On this map: the game's picks, and those among them that the model allowed.
static int s_PickCount;
static int s_AllowedCount;

void Observe_OnMapStart()
{
	s_PickCount = s_AllowedCount = 0;
}

// The library still has the world as it was just before the engineer chose.
void Observe_OnNestTaken(int taken)
{
	int allowed = -1;
	if (Cvars_Exist())
		allowed = Navwise_SteeringStockAllows(taken, Cvars_Get(Range_Forward), Cvars_Get(Range_Backward), Cvars_Get(Range_MinDistance));
	s_PickCount += allowed != -1 ? 1 : 0;
	s_AllowedCount += allowed == 1 ? 1 : 0;

	char ours[96], games[96], explanation[256] = "the mesh has no stock distances";
	Nests_Describe(g_Plan.offer, ours, sizeof(ours));
	Nests_Describe(taken, games, sizeof(games));
	if (Metric_IsUsable())
		Navwise_NestExplain(taken, NAVWISE_ENGINEER_WALK, explanation, sizeof(explanation));
	LogMessage("observe: Navwise picked %s; the game picked %s: %s%s", ours, games, explanation,
		allowed == 0 ? ". Navwise's model of the game's rule did not allow that pick" : "");
}

void Observe_ReportStatus(int client)
{
	if (g_IsMvM && (g_Mode == Mode_Observe || s_PickCount))
		Report(client, "Observed on this map: Navwise's model of the game's rule allowed %d of the game's %d picks", s_AllowedCount, s_PickCount);
}
