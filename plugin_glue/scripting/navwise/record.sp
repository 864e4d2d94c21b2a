// Hooks that navwise.sp calls. From OnMapStart to OnMapEnd the library is usable, though g_HasMesh
// may be false. OnMapEnd also runs when the plugin unloads or pauses, the extension goes away or an
// error has stopped the plugin: it must undo what was done to the game, without the library if
// IsLibraryUsable() is false. The hooks between the two are only called between the two.

void Record_OnPluginStart() {}
void Record_OnMapStart() {}
void Record_OnMapEnd() {}
// After the library's own reset.
void Record_OnRoundStart() {}
// The mesh was replaced, the settings were read again, or the mode or mission changed.
void Record_OnSettingsChanged() {}
void Record_OnFrame() {}
stock void Record_OnRunCommand(int client, int buttons, const float velocity[3], const float angles[3]) {}
stock void Record_OnPlayerSpawn(int client) {}
stock void Record_OnPlayerDeath(int client, Event event) {}
stock void Record_OnClientDisconnect(int client) {}
// Adds lines to sm_navwise_status, with Report().
stock void Record_ReportStatus(int client) {}
