// Watches the game's own bots. This file takes navwise.sp's hooks, and reports spawns, deaths and stucks.

#include "watch/door_queue.sp"
#include "watch/bots.sp"
#include "watch/roles.sp"
#include "watch/goals.sp"
#include "watch/avoid.sp"
#include "watch/overlays.sp"

// In player_death: a spy's Dead Ringer has faked it.
static const int DEATH_FEIGNED = 0x20;
// Its customkill: the game has made the bot kill itself, as it does to all that are left when a wave ends.
static const int KILL_SUICIDE = 6;

void Watch_OnPluginStart()
{
	Goals_OnPluginStart();
	Overlays_OnPluginStart();
}

void Watch_OnMapStart()
{
	Roles_OnMapStart();
	Goals_OnMapStart();
	Watch_OnSettingsChanged();
}

// Also when the plugin unloads, pauses or fails, or the extension goes away: so without the library.
void Watch_OnMapEnd()
{
	Avoid_RemoveAll();
}

void Watch_OnRoundStart()
{
	Avoid_RemoveAll();
}

void Watch_OnSettingsChanged()
{
	char folder[PLATFORM_MAX_PATH];
	BuildPath(Path_SM, folder, sizeof(folder), "data/navwise/journal");
	Navwise_JournalSetFolder(folder);
	Avoid_Hurry();
}

void Watch_OnFrame()
{
	if (IsWatching())
		Goals_OnFrame();
	Avoid_OnFrame();
}

void Watch_OnPlayerSpawn(int client)
{
	// This runs in `off` too. Otherwise the library would still count a bot as dead when the mode is turned on again.
	if (!IsFakeClient(client))
		return;
	Navwise_WatchSpawned(client);
	Roles_OnSpawn(client);
	Goals_SetWatched(client, true);
}

void Watch_OnPlayerDeath(int client, Event event)
{
	if (!IsWatching() || !IsGameBot(client) || event.GetInt("death_flags") & DEATH_FEIGNED || event.GetInt("customkill") == KILL_SUICIDE)
		return;
	NavwiseWatchedBot bot;
	Bots_Describe(client, bot);
	Navwise_WatchDied(bot);
}

void Watch_OnClientDisconnect(int client)
{
	Navwise_WatchSetIgnored(client, false);
	// Whoever gets the slot starts afresh.
	Navwise_WatchSpawned(client);
	Goals_SetWatched(client, false);
}

void Watch_ReportStatus(int client)
{
	char rescue[8], avoid[8], journal[800];
	Navwise_SettingsGet("rescue", rescue, sizeof(rescue));
	Navwise_SettingsGet("avoid", avoid, sizeof(avoid));
	Navwise_JournalExplain(journal, sizeof(journal));
	Report(client, "On this map: give-ups %d, rescues %d (rescue %s), removals %d, avoid volumes now %d (avoid %s)",
		g_GiveUpCount, g_RescueCount, rescue, g_RemovalCount, Avoid_Count(), avoid);
	Report(client, "Journal: %s", journal);
}

static bool IsWatching()
{
	return g_HasMesh && !g_IsMeshWrong && g_Mode != Mode_Off && IsLibraryUsable();
}

// Only the user id is taken from the line; the bot's position and state are read from the game.
// The game writes this line in the bot's own update, never inside another plugin's box search, so ours is safe here.
void Watch_OnGameLog(const char[] message)
{
	int userid = IsWatching() ? Navwise_WatchParseStuck(message) : 0;
	int client = userid ? GetClientOfUserId(userid) : 0;
	if (IsLivingClient(client) && IsGameBot(client))
	{
		NavwiseWatchedBot bot;
		Bots_Describe(client, bot);
		bot.bits = Bots_IsHeld(client) ? NAVWISE_WATCH_HELD : 0;
		Navwise_WatchStuck(bot);
	}
}
