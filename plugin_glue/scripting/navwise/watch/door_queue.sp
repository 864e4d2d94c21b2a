// Robots push each other 150 units apart, so a crowd at a closed door reaches far back from it.
// A robot that stands next to one in the queue is in the queue too, one row further back.

static const float ROW_DISTANCE = 200.0;
// Without a last row, robots would keep each other in the queue after the door had opened.
static const int LAST_ROW = 5;
// A waiting robot is looked at once a second.
static const float ROW_SECONDS = 2.5;

enum struct QueueEntry
{
	// 1 is at the door. 0 is for a bot that has never queued.
	int row;
	int team;
	float position[3];
	float seenAt;
}

static QueueEntry s_Queue[MAXPLAYERS + 1];

// Takes note of a bot, and returns whether it is waiting for a door.
bool DoorQueue_Update(int client, int team, bool isAtDoor)
{
	QueueEntry entry;
	entry.team = team;
	entry.seenAt = g_Now;
	GetClientAbsOrigin(client, entry.position);
	entry.row = isAtDoor ? 1 : FindRow(client, entry);
	s_Queue[client] = entry;
	return entry.row != 0;
}

// The row behind the foremost neighbour's, or 0.
static int FindRow(int client, QueueEntry entry)
{
	int ahead = LAST_ROW;
	for (int other = 1; other <= MaxClients; other++)
	{
		if (other != client && 0 < s_Queue[other].row < ahead && s_Queue[other].team == entry.team
			&& FloatAbs(g_Now - s_Queue[other].seenAt) <= ROW_SECONDS
			&& GetVectorDistance(s_Queue[other].position, entry.position) <= ROW_DISTANCE)
			ahead = s_Queue[other].row;
	}
	return ahead < LAST_ROW ? ahead + 1 : 0;
}
