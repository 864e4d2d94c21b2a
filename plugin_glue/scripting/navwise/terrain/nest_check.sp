// Asks the game for each nest's area, one nest in a frame. Its finder measures from that area. It refuses a nest
// with no ground under it, however near the mesh is, and an engineer would wait in vain for that offer.

static int s_ListSerial = -1;
static int s_Next;

// The game finds no area that is blocked, so its answers may have changed.
void NestCheck_OnBlockedChanged()
{
	s_Next = 0;
}

void NestCheck_Step()
{
	if (s_ListSerial != g_NestListSerial)
	{
		s_ListSerial = g_NestListSerial;
		s_Next = 0;
	}
	if (s_Next >= g_NestCount || !Blocked_IsFromScripts() || g_Mode == Mode_Off || g_IsMeshWrong)
		return;
	int nest = s_Next++, area;
	// A nest that has no area for us either may only be behind a gate, which can open.
	if (!Navwise_AreaNearest(g_Nests[nest].origin) || !Script_AskNearestArea(g_Nests[nest].origin, false, area))
		return;
	Nests_SetRefused(nest, !area);
	Navwise_SteeringSetNestArea(nest, Navwise_AreaExists(area) ? area : 0);
}
