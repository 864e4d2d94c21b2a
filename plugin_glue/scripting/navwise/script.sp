// Asks the game questions through VScript, which needs no cheats, file or gamedata.
//
// A logic_relay of our own, which takes no edict, runs each question at once. The script leaves its
// answer, a list of whole numbers, in one of the relay's properties. The input reports success
// whatever happens, so the script's last act is to add one to a serial number in another property.
//
// The game keeps each distinct answer in its string pool until the map ends. So an answer holds
// nothing that varies while the game's state does not, and that includes the serial number.

// Room for MAX_BATCH areas of three numbers each.
#define MAX_ANSWER 8192
// The most areas in one question. The game stops a script that runs for long.
#define MAX_BATCH 200

// The bits with which the answers describe an area.
#define AREA_BLOCKED_RED 1
#define AREA_BLOCKED_ROBOTS 2
#define AREA_SPAWN_RED 4
#define AREA_SPAWN_ROBOTS 8

// SourceMod 1.13 cuts each piece at 1,023 bytes. The game turns backticks into quotes.
static const char FUNCTIONS[][] =
{
	// Both are data properties alone. Setting a networked one would crash an entity with no edict.
	"function Answer(text) { NetProps.SetPropString(self, `m_target`, text);"
	... " NetProps.SetPropInt(self, `m_iHealth`, NetProps.GetPropInt(self, `m_iHealth`) + 1); }",

	// Listing a large mesh is slow enough for the game to warn, so the list is kept. The relay is replaced whenever
	// the game may have loaded another mesh.
	"function Batch(first, count) {"
	... " if (!(`allAreas` in this) || allAreas.len() != NavMesh.GetNavAreaCount()) { allAreas <- {}; NavMesh.GetAllAreas(allAreas); }"
	... " local batch = [];"
	... " for (local i = first; i < first + count && i < allAreas.len(); i++) batch.append(allAreas[`area` + i]);"
	... " return batch; }",

	"function BlockedBits(area) { return (area.IsBlocked(2, false) ? 1 : 0) + (area.IsBlocked(3, false) ? 2 : 0); }",

	// The mesh's number of areas, the sum of the low 16 bits of the batch's ids, the id, x and y of its
	// first area, and then the id and bits of each area that is blocked.
	"function AskBlocked(first, count) { local batch = Batch(first, count), sum = 0, text = ``;"
	... " if (batch.len() > 0) { local center = batch[0].GetCenter();"
	... " text = ` ` + batch[0].GetID() + ` ` + center.x.tointeger() + ` ` + center.y.tointeger(); }"
	... " foreach (area in batch) { local id = area.GetID(), bits = BlockedBits(area); sum += id & 65535;"
	... " if (bits > 0) text += ` ` + id + ` ` + bits; }"
	... " Answer(allAreas.len() + ` ` + sum + text); }",

	// The mesh's number of areas, and then each area's id, bits and distance to the hatch in tenths.
	"function AskAreas(first, count) { local text = ``;"
	... " foreach (area in Batch(first, count)) {"
	... " local bits = BlockedBits(area) + (area.HasAttributeTF(2) ? 4 : 0) + (area.HasAttributeTF(4) ? 8 : 0);"
	... " text += ` ` + area.GetID() + ` ` + bits + ` ` + (area.GetTravelDistanceToBombTarget() * 10).tointeger(); }"
	... " Answer(allAreas.len() + text); }",

	// The id of the area that the game finds for a position, or 0.
	"function AskNearest(x, y, z, limit, needsSight) {"
	... " local area = NavMesh.GetNearestNavArea(Vector(x, y, z), limit, needsSight, true);"
	... " Answer(area ? area.GetID().tostring() : `0`); }",

	// A fake client that is not one of the game's own bots has none of their methods.
	"function Bot(client) { local bot = EntIndexToHScript(client); return bot && (`IsInASquad` in bot) ? bot : null; }",

	// Its mission, 1 if it is in a squad, and the id of its last known area or 0.
	"function AskRobot(client) { local bot = Bot(client), area = bot ? bot.GetLastKnownArea() : null;"
	... " Answer(bot ? bot.GetMission() + (bot.IsInASquad() ? ` 1 ` : ` 0 `) + (area ? area.GetID() : 0) : `0 0 0`); }",

	// Its tags, as text.
	"function AskTags(client) { local bot = Bot(client), tags = {}, text = ``;"
	... " if (bot) bot.GetAllBotTags(tags);"
	... " for (local i = 0; i < tags.len(); i++) text += ` ` + tags[i.tostring()];"
	... " Answer(text + ` `); }",

	"function TagRobot(client, size) { local bot = Bot(client);"
	... " if (bot) { bot.AddBotTag(`navwise_` + size); bot.AddBotTag(`navwise_` + size + `_bomb_carrier`); }"
	... " Answer(`0`); }",

	// Before an entity takes an input, the game calls the function of that name in its scope, and drops the input if
	// that returns false. A mission's own function is called in turn, and decides.
	"function Listen(scope, name, pauses) { local root = getroottable(), mark = `navwise` + name;"
	... " local own = name in scope ? scope[name] : name in root ? root[name] : null;"
	... " if (mark in scope && scope[mark] == own) return;"
	... " scope[name] <- function() { local goesOn = own ? own.call(this) : true;"
	... " if (goesOn) root.navwisePaused <- pauses; return goesOn; };"
	... " scope[mark] <- scope[name]; }",

	// 1 while spawning is paused. The function's name has the letter case in which the input was sent.
	"function AskPaused(isLifted) { local root = getroottable(), entity = null;"
	... " if (isLifted || !(`navwisePaused` in root)) root.navwisePaused <- false;"
	... " while (entity = Entities.FindByClassname(entity, `point_populator_interface`)) {"
	... " if (!entity.ValidateScriptScope()) continue;"
	... " foreach (input in [`PauseBotSpawning`, `UnpauseBotSpawning`, `UnPauseBotSpawning`])"
	... " foreach (name in [input, input.tolower()]) Listen(entity.GetScriptScope(), `Input` + name, input[0] == 'P'); }"
	... " Answer(root.navwisePaused ? `1` : `0`); }"
};

static int s_Relay = INVALID_ENT_REFERENCE;
static int s_Serial;
static char s_Answer[MAX_ANSWER];
static int s_ReadUpTo;

// Calls one of the functions above that end in Answer. Returns whether it answered; Script_Read then gives the numbers.
bool Script_Ask(const char[] format, any ...)
{
	if (!IsValidEntity(s_Relay) && !CreateRelay())
		return false;
	char code[128];
	VFormat(code, sizeof(code), format, 2);
	// A script can do anything, such as remove the entity that runs it.
	if (!Run(code) || !IsValidEntity(s_Relay))
		return false;
	int previous = s_Serial;
	s_Serial = GetEntProp(s_Relay, Prop_Data, "m_iHealth");
	if (s_Serial == previous)
		return false;
	GetEntPropString(s_Relay, Prop_Data, "m_target", s_Answer, sizeof(s_Answer));
	s_ReadUpTo = 0;
	return true;
}

bool Script_HasMore()
{
	return s_Answer[s_ReadUpTo] != '\0';
}

// The next number of the last answer, or 0 past its end.
int Script_Read()
{
	int number, length = StringToIntEx(s_Answer[s_ReadUpTo], number);
	s_ReadUpTo += length;
	if (!length)
		s_Answer[s_ReadUpTo] = '\0';
	return number;
}

// The whole of the last answer.
void Script_ReadText(char[] text, int size)
{
	strcopy(text, size, s_Answer);
}

// Finds the area for a position as the game does for a nest or a bomb, or for the hatch. 0 is none.
bool Script_AskNearestArea(const float position[3], bool isHatch, int &area)
{
	if (!Script_Ask("AskNearest(%f, %f, %f, %s)", position[0], position[1], position[2], isHatch ? "500.0, true" : "1000.0, false"))
		return false;
	area = Script_Read();
	return true;
}

// Removes the relay. The next question makes a new one.
void Script_Release()
{
	if (IsValidEntity(s_Relay))
		RemoveEntity(s_Relay);
	s_Relay = INVALID_ENT_REFERENCE;
}

// A round's clean-up removes the relay, and the functions go with it.
static bool CreateRelay()
{
	// Other games with VScript have another NavMesh, and would print errors.
	int relay = GetEngineVersion() == Engine_TF2 ? CreateEntityByName("logic_relay") : -1;
	if (relay == -1)
		return false;
	DispatchKeyValue(relay, "targetname", "navwise_script");
	DispatchSpawn(relay);
	s_Relay = ToReference(relay);
	s_Serial = 0;
	for (int i = 0; i < sizeof(FUNCTIONS); i++)
		Run(FUNCTIONS[i]);
	return true;
}

// SourceMod 1.12 keeps only a pointer to the text, so it is sent at once.
static bool Run(const char[] code)
{
	SetVariantString(code);
	return AcceptEntityInput(s_Relay, "RunScriptCode");
}
