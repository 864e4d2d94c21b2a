// Answers to admin commands, from the console or from chat.

// Answers with one line, where the command was typed.
stock void Reply(int client, const char[] format, any ...)
{
	char line[512];
	VFormat(line, sizeof(line), format, 3);
	ReplyToCommand(client, "[Navwise] %s", line);
}

// Adds a line to a long answer. It goes to the console, since chat shows only a few short lines.
stock void Report(int client, const char[] format, any ...)
{
	char line[1000];
	VFormat(line, sizeof(line), format, 3);
	PrintToConsole(client, "%s", line);
}

// Reports each line of a text.
stock void ReportLines(int client, const char[] text)
{
	char line[1000];
	int at, length;
	while ((length = SplitString(text[at], "\n", line, sizeof(line))) != -1)
	{
		Report(client, "%s", line);
		at += length;
	}
	if (text[at])
		Report(client, "%s", text[at]);
}

// Ends a long answer, by telling one who asked in chat where it went.
stock void EndReport(int client)
{
	if (client && GetCmdReplySource() == SM_REPLY_TO_CHAT)
		Reply(client, "The details are in your console.");
}

// For commands that need a mesh: says what is missing, and returns false.
stock bool RequireMesh(int client)
{
	if (IsLibraryUsable() && g_HasMesh)
		return true;
	Reply(client, "No mesh is in use. sm_navwise_status says why.");
	return false;
}

// For commands that draw or aim: returns false at the server's console.
stock bool RequirePlayer(int client)
{
	if (!client)
		Reply(client, "This command only works in the game.");
	return client != 0;
}

// Where the client's crosshair meets the world.
stock void GetAimPosition(int client, float position[3])
{
	float eyes[3], angles[3];
	GetClientEyePosition(client, eyes);
	GetClientEyeAngles(client, angles);
	TR_TraceRayFilter(eyes, angles, MASK_SOLID, RayType_Infinite, IsNoPlayer);
	TR_GetEndPosition(position);
}

static stock bool IsNoPlayer(int entity, int contentsMask)
{
	return entity < 1 || entity > MaxClients;
}
