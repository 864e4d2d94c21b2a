// Asks the game whether it finds ground under each new nest, one nest in a frame. Its finder refuses
// a nest without any, however near the mesh is, and an engineer would wait in vain for that offer.

static int s_ListSerial = -1;
static int s_Next;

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
	if (Navwise_AreaNearest(g_Nests[nest].origin) && Script_AskNearestArea(g_Nests[nest].origin, false, area) && !area)
		Nests_SetRefused(nest, true);
}
