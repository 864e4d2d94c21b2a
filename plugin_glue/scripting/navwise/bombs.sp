// Tells the library where the bombs are.

#define MAX_BOMBS 64

// Entity references, in the library's order.
int g_Bombs[MAX_BOMBS];
int g_BombCount;

static int s_Carriers[MAX_BOMBS];
static bool s_IsScanned;

void Bombs_Rescan()
{
	s_IsScanned = false;
}

void Bombs_Read()
{
	for (int i = 0; s_IsScanned && i < g_BombCount; i++)
		s_IsScanned = IsValidEntity(g_Bombs[i]);
	if (!s_IsScanned)
	{
		s_IsScanned = true;
		g_BombCount = 0;
		for (int entity = -1; g_BombCount < MAX_BOMBS && (entity = FindEntityByClassname(entity, "item_teamflag")) != -1;)
			g_Bombs[g_BombCount++] = ToReference(entity);
	}

	static any bombs[MAX_BOMBS * sizeof(NavwiseBomb)];
	for (int i = 0; i < g_BombCount; i++)
	{
		NavwiseBomb bomb;
		s_Carriers[i] = Bombs_GetPosition(g_Bombs[i], bomb.position);
		bomb.disabled = GetEntProp(g_Bombs[i], Prop_Send, "m_bDisabled") != 0;
		Navwise_ListSet(bombs, i, bomb, sizeof(bomb));
	}
	Navwise_BombsSet(bombs, g_BombCount * sizeof(NavwiseBomb));
}

// A carried bomb is where its carrier is. Returns its owner, or -1.
int Bombs_GetPosition(int bomb, float position[3])
{
	int carrier = GetEntPropEnt(bomb, Prop_Data, "m_hOwnerEntity");
	if (0 < carrier <= MaxClients)
		GetEntPropVector(carrier, Prop_Data, "m_vecAbsOrigin", position);
	else
		GetEntityCenter(bomb, position);
	return carrier;
}

// As of the last reading.
bool Bombs_IsCarrier(int client)
{
	for (int i = 0; i < g_BombCount; i++)
	{
		if (s_Carriers[i] == client)
			return true;
	}
	return false;
}
