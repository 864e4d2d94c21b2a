// Keeps track of which clients are living robot engineers.

// For each living robot engineer, a number that stands for its present life; for other clients, 0.
// The game reuses bot slots, so a client index alone does not identify an engineer.
int g_EngineerLife[MAXPLAYERS + 1];

static bool s_IsBot[MAXPLAYERS + 1];
static int s_LastLife;

void Engineers_ForgetAll()
{
	for (int client = 1; client <= MaxClients; client++)
		g_EngineerLife[client] = 0;
}

void Engineers_OnSpawn(int client)
{
	g_EngineerLife[client] = 0;
	Engineers_Check(client);
}

void Engineers_Check(int client)
{
	if (!IsRobotEngineer(client))
	{
		g_EngineerLife[client] = 0;
	}
	else if (!g_EngineerLife[client])
	{
		g_EngineerLife[client] = ++s_LastLife;
		s_IsBot[client] = IsFakeClient(client);
	}
}

// Checks the known engineers. A full check also finds a robot that a script has turned into one.
void Engineers_Refresh(bool isFull)
{
	for (int client = 1; client <= MaxClients; client++)
	{
		if (isFull || g_EngineerLife[client])
			Engineers_Check(client);
	}
}

// Counts the engineers that own no nest. Humans are left out, since they never ask for one.
int Engineers_CountWaiting()
{
	int count;
	for (int client = 1; client <= MaxClients; client++)
	{
		if (g_EngineerLife[client] && s_IsBot[client] && Nests_FindOwnedBy(client) == -1)
			count++;
	}
	return count;
}
