// Watches the game's own bots and the wave. This file takes navwise.sp's hooks.

#include "watch/gates.sp"
#include "watch/look.sp"
#include "watch/route.sp"
#include "watch/moves.sp"
#include "watch/robots.sp"
#include "watch/wave.sp"
#include "watch/stalls.sp"
#include "watch/avoid.sp"
#include "watch/overlays.sp"

// In player_death: a spy's Dead Ringer has faked it.
static const int DEATH_FEIGNED = 0x20;
// Its customkill: the game has made the bot kill itself, as it does to all that are left when a wave ends.
static const int KILL_SUICIDE = 6;

void Watch_OnPluginStart()
{
	Robots_OnPluginStart();
	Stalls_OnPluginStart();
	Overlays_OnPluginStart();
}

void Watch_OnMapStart()
{
	Moves_OnMapStart();
	Robots_OnMapStart();
	Stalls_OnMapStart();
	Watch_OnSettingsChanged();
}

// Also when the plugin unloads, pauses or fails, or the extension goes away: so without the library.
void Watch_OnMapEnd()
{
	Avoid_RemoveAll();
	Moves_ReleaseAll();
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
	// The mesh may be new, and the library's memory of the robots with it.
	Robots_ResendIcons();
}

void Watch_OnFrame()
{
	if (Watch_IsOn() && g_IsMvM)
	{
		Robots_OnFrame();
		Stalls_OnFrame();
	}
	Avoid_OnFrame();
}

void Watch_OnPlayerSpawn(int client)
{
	// This runs in `off` too. Otherwise the library would still count a bot as dead when the mode is turned on again.
	if (!IsFakeClient(client))
		return;
	Navwise_WatchSpawned(client);
	Robots_SetWatched(client, true);
}

void Watch_OnPlayerDeath(int client, Event event)
{
	if (!(event.GetInt("death_flags") & DEATH_FEIGNED))
		ReportEvent(client, event.GetInt("customkill") == KILL_SUICIDE ? NAVWISE_EVENT_LEFT : NAVWISE_EVENT_DIED);
}

void Watch_OnClientDisconnect(int client)
{
	if (IsLivingClient(client))
		ReportEvent(client, NAVWISE_EVENT_LEFT);
	Navwise_WatchSetIgnored(client, false);
	// Whoever gets the slot starts afresh.
	Navwise_WatchSpawned(client);
	Robots_SetWatched(client, false);
}

// Only the user id is taken from the line; the bot's position and state are read from the game.
// The game writes these lines in the bot's own update, never inside another plugin's box search, so ours is safe here.
void Watch_OnGameLog(const char[] message)
{
	NavwiseEvent event;
	int userid = Watch_IsOn() ? Navwise_WatchParseLine(message, event) : 0;
	int client = userid ? GetClientOfUserId(userid) : 0;
	if (IsLivingClient(client))
		ReportEvent(client, event);
}

static void ReportEvent(int client, NavwiseEvent event)
{
	FollowMesh();
	if (Watch_IsOn() && IsFakeClient(client) && TEAM_RED <= GetClientTeam(client) <= TEAM_ROBOTS)
		Robots_Report(client, event);
}

void Watch_ReportStatus(int client)
{
	char unstall[8], rescue[8], avoid[8], journal[800];
	Navwise_SettingsGet("unstall", unstall, sizeof(unstall));
	Navwise_SettingsGet("rescue", rescue, sizeof(rescue));
	Navwise_SettingsGet("avoid", avoid, sizeof(avoid));
	Navwise_JournalExplain(journal, sizeof(journal));
	Report(client, "On this map: stalls %d (unstall %s), give-ups %d, rescues %d (rescue %s), removals %d, avoid volumes now %d (avoid %s)",
		g_StallCount, unstall, g_GiveUpCount, g_RescueCount, rescue, g_RemovalCount, Avoid_Count(), avoid);
	Report(client, "Journal: %s", journal);
}

bool Watch_IsOn()
{
	return g_HasMesh && !g_IsMeshWrong && g_Mode != Mode_Off && IsLibraryUsable();
}
