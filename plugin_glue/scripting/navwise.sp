// Navwise's plugin: it reads the game for the library, and applies what the library decides.
// This file starts and stops the modules in navwise/, and hands them SourceMod's callbacks.
// SPDX-License-Identifier: GPL-3.0-only

#pragma semicolon 1
#pragma newdecls required
// In cells. The points to test against a large spawn room are held at once.
#pragma dynamic 262144

#include <sourcemod>
#include <sdkhooks>
#include <sdktools>

// The release is compiled with SourceMod 1.11's includes, which know of only 65 slots. TF2 has up to 101.
#if MAXPLAYERS < 101
 #undef MAXPLAYERS
 #define MAXPLAYERS 101
#endif

// Without the extension the plugin still loads, to say which file is missing.
#undef REQUIRE_EXTENSIONS
#include <navwise>
#include <navwise/internal/loading>
#include <navwise/internal/overlays>
#include <navwise/internal/robots>
#include <navwise/internal/steering>
#include <navwise/internal/waves>
#define REQUIRE_EXTENSIONS

#include "navwise/state.sp"
#include "navwise/reply.sp"
#include "navwise/install.sp"
#include "navwise/beams.sp"
#include "navwise/cvars.sp"
#include "navwise/mission.sp"
#include "navwise/mesh.sp"
#include "navwise/script.sp"
#include "navwise/engineers.sp"
#include "navwise/buildings.sp"
#include "navwise/nests.sp"
#include "navwise/metric.sp"
#include "navwise/bombs.sp"
#include "navwise/terrain.sp"
#include "navwise/settings.sp"
#include "navwise/masking.sp"
#include "navwise/observe.sp"
#include "navwise/record.sp"
#include "navwise/watch.sp"
#include "navwise/status.sp"
#include "navwise/selftest.sp"
#include "navwise/why.sp"
#include "navwise/views.sp"

public Plugin myinfo =
{
	name = "Navwise",
	author = "The Navwise authors",
	description = "Chooses nests for Mann vs. Machine engineers, and watches over the bots",
	version = PLUGIN_VERSION
};

static bool s_IsLate;
static bool s_MapIsRunning;
static bool s_IsStarted;

// SourcePawn cannot catch an error, which simply ends the callback. So each callback counts itself
// in and out, and a count left over at the next frame shows that one was cut short.
static int s_OpenCallbacks;

public APLRes AskPluginLoad2(Handle self, bool isLate, char[] error, int size)
{
	s_IsLate = isLate;
	RegPluginLibrary(NAVWISE_PLUGIN_LIBRARY);
	return APLRes_Success;
}

public void OnPluginStart()
{
	Install_OnPluginStart();
	Mesh_OnPluginStart(s_IsLate);

	// Which of these a game has varies.
	HookEventEx("teamplay_round_start", OnRoundStart, EventHookMode_PostNoCopy);
	HookEventEx("dod_round_start", OnRoundStart, EventHookMode_PostNoCopy);
	HookEventEx("round_start", OnRoundStart, EventHookMode_PostNoCopy);
	HookEventEx("mvm_wave_failed", OnMissionRead, EventHookMode_PostNoCopy);
	HookEventEx("mvm_reset_stats", OnMissionRead, EventHookMode_PostNoCopy);
	HookEventEx("mvm_begin_wave", OnWaveStart, EventHookMode_PostNoCopy);
	HookEventEx("mvm_wave_complete", OnWaveEnd, EventHookMode_PostNoCopy);
	HookEventEx("mvm_mission_complete", OnWaveEnd, EventHookMode_PostNoCopy);
	HookEventEx("teamplay_round_win", OnWaveEnd, EventHookMode_PostNoCopy);
	HookEventEx("player_spawn", OnPlayerSpawn);
	HookEventEx("player_death", OnPlayerDeath);
	AddGameLogHook(OnGameLog);

	RegAdminCmd("sm_navwise_reload", Command_Reload, ADMFLAG_CONFIG, "Reads configs/navwise.cfg again, and restarts after an error");

	Cvars_OnPluginStart();
	Terrain_OnPluginStart();
	Settings_OnPluginStart();
	Masking_OnPluginStart();
	Status_OnPluginStart();
	SelfTest_OnPluginStart();
	Why_OnPluginStart();
	Views_OnPluginStart();
	Record_OnPluginStart();
	Watch_OnPluginStart();
}

public void OnPluginEnd()
{
	Stop();
}

public void OnPluginPauseChange(bool pause)
{
	if (pause)
	{
		Stop();
		return;
	}
	Cvars_OnResume();
	Start();
}

public void OnLibraryAdded(const char[] name)
{
	if (StrEqual(name, "navwise"))
		Install_OnExtensionLoaded();
}

public void OnLibraryRemoved(const char[] name)
{
	if (StrEqual(name, "navwise"))
	{
		Install_OnExtensionUnloaded();
		Stop();
	}
}

public void OnMapStart()
{
	s_MapIsRunning = true;
	g_HasFailed = false;
	Beams_OnMapStart();
	Masking_ClearLeftovers();
	Start();
}

public void OnMapEnd()
{
	s_MapIsRunning = false;
	Settings_OnMapEnd();
	Terrain_ForgetBlocked();
	Stop();
}

public void OnConfigsExecuted()
{
	Cvars_TakeInput(Writer_Server);
	// Every plugin has had its OnMapStart by now, and an empty server may run no frames.
	CatchUp();
	Mesh_Announce();
}

static void Start()
{
	if (!s_MapIsRunning || !IsLibraryUsable())
		return;
	s_OpenCallbacks = 1;
	g_Now = GetGameTime();
	g_IsMvM = FindEntityByClassname(-1, "tf_logic_mann_vs_machine") != -1;
	Navwise_WorldSetSeed(GetURandomInt());
	Mesh_OnMapStart();
	Settings_OnMapStart();
	Masking_OnMapStart();
	Observe_OnMapStart();
	s_IsStarted = true;
	Record_OnMapStart();
	Watch_OnMapStart();
	CatchUp();
	s_OpenCallbacks--;
}

// Restores the game's nests and cvars first, because that works even when the library has failed or gone.
static void Stop()
{
	bool wasStarted = s_IsStarted;
	s_IsStarted = false;
	s_OpenCallbacks = 0;
	Masking_Release();
	Beams_HideAll();
	SelfTest_Abort();
	Script_Release();
	if (wasStarted)
	{
		Watch_OnMapEnd();
		Record_OnMapEnd();
	}
	g_HasMesh = false;
}

public void OnGameFrame()
{
	if (s_OpenCallbacks > 0)
	{
		g_HasFailed = true;
		LogError("Stopped by the error above. The game uses its own logic until the next map or sm_navwise_reload.");
		Stop();
	}
	if (!s_IsStarted)
		return;

	s_OpenCallbacks++;
	g_Now = GetGameTime();
	FollowMesh();
	FollowSettings();
	Navwise_WorldSetTime(g_Now);
	if (g_HasMesh)
	{
		Terrain_OnFrame();
		SelfTest_OnFrame();
		Masking_OnFrame();
		Beams_OnFrame();
	}
	Watch_OnFrame();
	Record_OnFrame();
	Mesh_Announce();
	s_OpenCallbacks--;
}

// Call this before any native that takes a nest or a frame: another plugin may have loaded a mesh since the last call.
void FollowMesh()
{
	if (Mesh_Follow())
		OnWorldChanged();
}

static void FollowSettings()
{
	if (Settings_OnFrame())
		OnWorldChanged();
}

static void OnWorldChanged()
{
	Masking_Hurry();
	Record_OnSettingsChanged();
	Watch_OnSettingsChanged();
}

// Reads the game at once, for commands and the map's start. An empty server may run no frames.
void CatchUp()
{
	if (!s_IsStarted)
		return;
	s_OpenCallbacks++;
	g_Now = GetGameTime();
	MakeAllDue();
	FollowMesh();
	FollowSettings();
	if (g_HasMesh)
	{
		Terrain_OnFrame();
		Masking_OnFrame();
	}
	// The clock may not be the new map's yet.
	MakeAllDue();
	s_OpenCallbacks--;
}

static void MakeAllDue()
{
	Settings_Recheck();
	Terrain_Recheck();
	Nests_Recheck();
	Masking_Hurry();
}

public Action OnPlayerRunCmd(int client, int &buttons, int &impulse, float vel[3])
{
	return g_HeldUntil[client] == 0.0 ? Plugin_Continue : Moves_OnRunCommand(client, buttons, vel);
}

public void OnPlayerRunCmdPost(int client, int buttons, int impulse, const float vel[3], const float angles[3])
{
	if (!s_IsStarted)
		return;
	s_OpenCallbacks++;
	// This runs for every player in every tick, so calls that would do nothing are skipped here.
	if (g_EngineerLife[client] || g_Plan.evicts)
		Masking_OnRunCommand(client);
	if (g_Mode != Mode_Off)
		Watch_OnRunCommand(client, buttons, vel, angles);
	if (g_AwaitsCommand[client])
		FollowMesh();
	if (g_AwaitsCommand[client])
		Record_OnRunCommand(client, buttons, vel, angles);
	s_OpenCallbacks--;
}

public void OnEntityCreated(int entity, const char[] classname)
{
	if (!strncmp(classname, "bot_hint_", 9))
		Nests_Rescan();
	else if (!strncmp(classname, "obj_", 4))
		Nests_Recheck();
	else if (StrEqual(classname, "item_teamflag"))
		Bombs_Rescan();
}

public void OnClientDisconnect(int client)
{
	Beams_Hide(client);
	if (!s_IsStarted)
		return;
	s_OpenCallbacks++;
	Watch_OnClientDisconnect(client);
	Record_OnClientDisconnect(client);
	s_OpenCallbacks--;
}

static void OnRoundStart(Event event, const char[] name, bool dontBroadcast)
{
	OnMissionRead(event, name, dontBroadcast);
	if (!s_IsStarted)
		return;
	s_OpenCallbacks++;
	Navwise_WorldNewRound();
	Terrain_Recheck();
	SelfTest_Recheck();
	Watch_OnRoundStart();
	Record_OnRoundStart();
	s_OpenCallbacks--;
}

// Each time the game has read the mission's file, one of these events follows at once.
static void OnMissionRead(Event event, const char[] name, bool dontBroadcast)
{
	Cvars_TakeInput(Writer_Mission);
	Settings_Recheck();
	Masking_Rest();
	Wave_OnMissionRead();
	// sigsegv-mvm may have loaded another mesh, and the script's list of areas is the old one's.
	Script_Release();
	if (!s_IsStarted)
		return;
	// A script may put a display name in place of the file's before the next frame.
	s_OpenCallbacks++;
	Settings_FollowMission();
	s_OpenCallbacks--;
}

static void OnWaveStart(Event event, const char[] name, bool dontBroadcast)
{
	if (!s_IsStarted)
		return;
	s_OpenCallbacks++;
	Settings_Recheck();
	SelfTest_Recheck();
	Masking_Wake();
	s_OpenCallbacks--;
}

static void OnWaveEnd(Event event, const char[] name, bool dontBroadcast)
{
	Masking_Rest();
}

static void OnPlayerSpawn(Event event, const char[] name, bool dontBroadcast)
{
	int client = GetClientOfUserId(event.GetInt("userid"));
	if (!s_IsStarted || !client || !IsClientInGame(client))
		return;
	s_OpenCallbacks++;
	Masking_OnPlayerSpawn(client);
	Watch_OnPlayerSpawn(client);
	Record_OnPlayerSpawn(client);
	s_OpenCallbacks--;
}

static void OnPlayerDeath(Event event, const char[] name, bool dontBroadcast)
{
	int client = GetClientOfUserId(event.GetInt("userid"));
	if (!s_IsStarted || !client || !IsClientInGame(client))
		return;
	s_OpenCallbacks++;
	Watch_OnPlayerDeath(client, event);
	Record_OnPlayerDeath(client, event);
	s_OpenCallbacks--;
}

// The game's log is written between maps too.
static Action OnGameLog(const char[] message)
{
	if (!s_IsStarted)
		return Plugin_Continue;
	s_OpenCallbacks++;
	Watch_OnGameLog(message);
	s_OpenCallbacks--;
	return Plugin_Continue;
}

static Action Command_Reload(int client, int argumentCount)
{
	if (!g_HasExtension)
	{
		Install_ReportNotRunning(client);
		return Plugin_Handled;
	}
	if (s_IsStarted)
	{
		s_OpenCallbacks++;
		Settings_Reload();
		s_OpenCallbacks--;
	}
	else
	{
		g_HasFailed = false;
		Start();
	}
	if (g_SettingsProblem[0])
		Reply(client, "%s", g_SettingsProblem);
	else
		Reply(client, "The settings were read.");
	return Plugin_Handled;
}
