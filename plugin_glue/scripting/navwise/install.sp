// Checks that the extension is there and fits the plugin, and says how to mend the installation.

// The same as the version in Cargo.toml. A test holds the two equal.
#define PLUGIN_VERSION "0.3.0"

// Why the plugin cannot use the extension; or empty.
static char s_Problem[900];

// Sets g_HasExtension, and logs any problem.
void Install_OnPluginStart()
{
	if (Navwise_IsAvailable())
		g_HasExtension = CheckVersion();
	else
		DescribeMissingExtension();
	if (s_Problem[0])
		LogError("%s", s_Problem);
}

void Install_OnExtensionLoaded()
{
	if (g_HasExtension)
		return;
	s_Problem = "The extension was loaded after the plugin, which cannot call it until \"sm plugins reload navwise\".";
	LogError("%s", s_Problem);
}

void Install_OnExtensionUnloaded()
{
	g_HasExtension = false;
	s_Problem = "The extension was unloaded. Run \"sm plugins reload navwise\" to load it again.";
}

// The answer to a command while g_HasExtension is false.
void Install_ReportNotRunning(int client)
{
	Reply(client, "Not running: the extension is not loaded, or is of another release.");
	Report(client, "%s", s_Problem);
	EndReport(client);
}

void Install_ReportStatus(int client)
{
	if (s_Problem[0])
		Report(client, "Problem: %s", s_Problem);
}

// A plugin cannot tell which platform it runs on, so this names the file for each, and says which are there.
// SourceMod does not try a failed extension again.
static void DescribeMissingExtension()
{
	static const char files[][] = { "navwise.ext.so", "x64/navwise.ext.so", "navwise.ext.dll", "x64/navwise.ext.dll" };
	char found[128], path[PLATFORM_MAX_PATH];
	for (int i = 0; i < sizeof(files); i++)
	{
		BuildPath(Path_SM, path, sizeof(path), "extensions/%s", files[i]);
		if (FileExists(path))
			Format(found, sizeof(found), "%s%s%s", found, found[0] ? ", " : "", files[i]);
	}
	FormatEx(s_Problem, sizeof(s_Problem), "The extension is not loaded. A 32-bit server needs addons/sourcemod/extensions/navwise.ext.so, "
		... "a 64-bit one extensions/x64/navwise.ext.so (.dll on Windows), from the archive for its SourceMod version. "
		... "Found: %s. \"sm exts list\" says why it was refused. Put the right file in place, and restart the server.", found[0] ? found : "none");
}

// The internal natives may differ between any two releases, so the versions must be the same.
static bool CheckVersion()
{
	char version[32];
	Navwise_Version(version, sizeof(version));
	if (StrEqual(version, PLUGIN_VERSION))
		return true;
	FormatEx(s_Problem, sizeof(s_Problem), "The plugin is version %s, but the loaded extension is %s, so the game uses its own logic. "
		... "A map change does not load a new extension. Stop the server, unzip one release's archive, and start it again.",
		PLUGIN_VERSION, version);
	return false;
}
