// The mode `observe`: logs the game's picks beside ours.

void Observe_OnMapStart()
{
}

// The library still has the world as it was just before the engineer chose.
void Observe_OnNestTaken(int taken)
{
	char ours[96], games[96], explanation[256];
	Nests_Describe(g_Plan.offer, ours, sizeof(ours));
	Nests_Describe(taken, games, sizeof(games));
	Navwise_NestExplain(taken, NAVWISE_ENGINEER_WALK, explanation, sizeof(explanation));
	LogMessage("observe: Navwise picked %s; the game picked %s: %s", ours, games, explanation);
}

void Observe_ReportStatus(int client)
{
#pragma unused client
}
