// Tells the library about the nests' hints, and reads what is built on them.
//
// Nests of one name share their hints. Such a group is a site, known by the index of its first hint.

enum struct Hint
{
	int reference;
	NavwiseHintKind kind;
	// -1 if no nest has its name.
	int site;
}

// What stands on a site's hints.
enum struct Site
{
	// By NavwiseHintKind: whether the site has such a hint, and who has a building on one, or 0.
	bool hasHint[2];
	int builder[2];
	// One of the buildings has no builder.
	bool isStale;
}

int g_HintCount;

static Hint s_Hints[MAX_EDICTS];
static Site s_Sites[MAX_EDICTS];

// The hints that had a building at the last reading. Only these are read between full readings.
static int s_BuiltHints[MAX_EDICTS];
static int s_BuiltCount;

// By client: a building of theirs is below full health, or is still going up.
static bool s_HasDamaged[MAXPLAYERS + 1];
static bool s_HasUnfinished[MAXPLAYERS + 1];

void Buildings_Clear()
{
	g_HintCount = s_BuiltCount = 0;
}

void Buildings_AddHints(const char[] classname, NavwiseHintKind kind)
{
	for (int entity = -1; g_HintCount < MAX_EDICTS && (entity = FindEntityByClassname(entity, classname)) != -1;)
	{
		char name[256];
		float origin[3];
		GetEntPropString(entity, Prop_Data, "m_iName", name, sizeof(name));
		GetEntPropVector(entity, Prop_Data, "m_vecAbsOrigin", origin);
		Navwise_HintAdd(kind, name, origin);

		Site empty;
		s_Sites[g_HintCount] = empty;
		s_Hints[g_HintCount].kind = kind;
		s_Hints[g_HintCount].site = -1;
		s_Hints[g_HintCount++].reference = ToReference(entity);
	}
}

// Groups the hints of a nest that the library has just been given. Returns its site, or -1 if it has no hints.
int Buildings_AddSite(int nest)
{
	any[] hints = new any[(g_HintCount + 1) * sizeof(NavwiseHint)];
	int count = Navwise_NestHints(nest, hints, g_HintCount * sizeof(NavwiseHint));
	int site = count ? hints[NavwiseHint::index] : -1;
	for (int i = 0; i < count; i++)
	{
		int hint = hints[i * sizeof(NavwiseHint) + NavwiseHint::index];
		s_Hints[hint].site = site;
		s_Sites[site].hasHint[s_Hints[hint].kind] = true;
	}
	return site;
}

// Whether every hint still exists. A full check looks at them all, and the quick one only at those with buildings.
bool Buildings_HintsExist(bool isFull)
{
	for (int i = (isFull ? g_HintCount : s_BuiltCount) - 1; i >= 0; i--)
	{
		if (!IsValidEntity(s_Hints[isFull ? i : s_BuiltHints[i]].reference))
			return false;
	}
	return true;
}

// Only a full reading finds new buildings.
void Buildings_Read(bool isFull)
{
	for (int i = 0; i < s_BuiltCount; i++)
	{
		int site = s_Hints[s_BuiltHints[i]].site;
		s_Sites[site].isStale = false;
		s_Sites[site].builder[NAVWISE_HINT_SENTRY] = 0;
		s_Sites[site].builder[NAVWISE_HINT_TELEPORTER] = 0;
	}
	for (int client = 1; client <= MaxClients; client++)
		s_HasDamaged[client] = s_HasUnfinished[client] = false;

	int count = isFull ? g_HintCount : s_BuiltCount;
	s_BuiltCount = 0;
	for (int i = 0; i < count; i++)
	{
		int hint = isFull ? i : s_BuiltHints[i];
		int building = s_Hints[hint].site == -1 ? -1 : GetBuilding(hint);
		if (building == -1)
			continue;
		s_BuiltHints[s_BuiltCount++] = hint;
		ReadBuilding(building, s_Hints[hint].kind, s_Sites[s_Hints[hint].site]);
	}
}

static void ReadBuilding(int building, NavwiseHintKind kind, Site site)
{
	int builder = GetEntPropEnt(building, Prop_Send, "m_hBuilder");
	if (builder < 1 || builder > MaxClients)
	{
		site.isStale = true;
		return;
	}
	site.builder[kind] = builder;
	if (GetEntProp(building, Prop_Send, "m_bBuilding"))
		s_HasUnfinished[builder] = true;
	if (GetEntProp(building, Prop_Send, "m_iHealth") < GetEntProp(building, Prop_Send, "m_iMaxHealth"))
		s_HasDamaged[builder] = true;
}

// The building on a hint, or -1.
static int GetBuilding(int hint)
{
	int owner = GetEntPropEnt(s_Hints[hint].reference, Prop_Data, "m_hOwnerEntity");
	return owner > MaxClients && HasEntProp(owner, Prop_Send, "m_hBuilder") ? owner : -1;
}

bool Buildings_IsStale(int site)
{
	return site != -1 && s_Sites[site].isStale;
}

// Fills in the NavwiseBuildings of the engineer that owns a nest on this site. 0 is no engineer.
void Buildings_Describe(int site, int engineer, any[] buildings)
{
	buildings[NavwiseBuildings::life] = g_EngineerLife[engineer];
	buildings[NavwiseBuildings::finished] = engineer && !s_HasUnfinished[engineer] && !Lacks(site, NAVWISE_HINT_SENTRY, engineer);
	buildings[NavwiseBuildings::damaged] = s_HasDamaged[engineer];
	buildings[NavwiseBuildings::lacks_teleporter] = engineer && Lacks(site, NAVWISE_HINT_TELEPORTER, engineer);
}

static bool Lacks(int site, NavwiseHintKind kind, int engineer)
{
	return site != -1 && s_Sites[site].hasHint[kind] && s_Sites[site].builder[kind] != engineer;
}

// Destroys a site's buildings that have no builder. The hints themselves must stay, because the game
// follows its handles to them without checking.
void Buildings_DestroyAbandoned(int site)
{
	for (int hint = 0; hint < g_HintCount; hint++)
	{
		// A building's OnDestroyed output may have removed anything.
		int building = s_Hints[hint].site == site && IsValidEntity(s_Hints[hint].reference) ? GetBuilding(hint) : -1;
		if (building == -1 || GetEntPropEnt(building, Prop_Send, "m_hBuilder") != -1)
			continue;
		// A destroyed building stays until the frame ends, and another nest of the site may lead here again.
		int health = GetEntProp(building, Prop_Send, "m_iHealth");
		if (health > 0)
		{
			SetVariantInt(health + 1);
			AcceptEntityInput(building, "RemoveHealth");
		}
	}
}
