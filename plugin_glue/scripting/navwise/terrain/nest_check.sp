// Asks the game whether it finds ground under each new nest, one nest in a frame. Its finder refuses
// a nest without any, however near the mesh is, and an engineer would wait in vain for that offer.

static int s_ListSerial = -1;
static int s_Next;
// The nests before this one have been asked about once.
static int s_FirstUnasked;

// The game finds no area that is blocked, so a nest that it refused may be usable again.
void NestCheck_OnBlockedChanged()
{
	s_Next = 0;
}

void NestCheck_Step()
{
	if (s_ListSerial != g_NestListSerial)
	{
		s_ListSerial = g_NestListSerial;
		s_Next = s_FirstUnasked = 0;
	}
	while (s_Next < s_FirstUnasked && !g_Nests[s_Next].isRefused)
		s_Next++;
	if (s_Next >= g_NestCount || !Blocked_IsFromScripts() || g_Mode == Mode_Off || g_IsMeshWrong)
		return;
	int nest = s_Next++, area;
	s_FirstUnasked = s_Next > s_FirstUnasked ? s_Next : s_FirstUnasked;
	// A nest that has no area for us either may only be behind a gate, which can open.
	if (Navwise_AreaNearest(g_Nests[nest].origin) && Script_AskNearestArea(g_Nests[nest].origin, false, area))
		Nests_SetRefused(nest, !area);
}
