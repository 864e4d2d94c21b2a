// Overlays, drawn as beams that one admin sees.
//
// The engine sends a client at most 32 temporary entities in a snapshot, the game's own effects
// among them, and a client keeps only so many beams alive. So an overlay is painted once a second
// into a short list, which goes out a few beams at a time.

#define MAX_BEAMS 96

static const int BEAMS_PER_BATCH = 16;
static const float BATCH_INTERVAL = 0.1;
static const int BATCHES_PER_PAINTING = 10;
static const float BEAM_LIFE = 1.1;
static const float BEAM_WIDTH = 2.0;

// Paints an overlay with Beams_AddList, the nearest and most important lines first.
typedef Painter = function void (int client);

enum struct Overlay
{
	Function painter;
	ArrayList beams;
	int batch;
	float nextPainting;
}

static Overlay s_Overlays[MAXPLAYERS + 1];
static int s_ShownCount;
static int s_Sprite;
static float s_NextBatch;

void Beams_OnMapStart()
{
	s_Sprite = PrecacheModel("materials/sprites/laserbeam.vmt");
	s_NextBatch = 0.0;
	for (int client = 1; client <= MaxClients; client++)
		s_Overlays[client].nextPainting = 0.0;
}

// Replaces the client's overlay. It stays until it is hidden or the map ends.
stock void Beams_Show(int client, Painter painter)
{
	if (!s_Overlays[client].beams)
	{
		s_Overlays[client].beams = new ArrayList(sizeof(NavwiseBeam));
		s_Overlays[client].batch = 0;
		s_ShownCount++;
	}
	s_Overlays[client].painter = painter;
}

// For a painter: adds a list of NavwiseBeam, as far as the overlay has room.
stock void Beams_AddList(int client, const any[] list, int count)
{
	ArrayList beams = s_Overlays[client].beams;
	for (int i = 0; i < count && beams.Length < MAX_BEAMS; i++)
		beams.PushArray(list[i * sizeof(NavwiseBeam)]);
}

void Beams_Hide(int client)
{
	if (s_Overlays[client].beams)
	{
		delete s_Overlays[client].beams;
		s_ShownCount--;
	}
}

void Beams_HideAll()
{
	for (int client = 1; client <= MaxClients; client++)
		Beams_Hide(client);
}

void Beams_OnFrame()
{
	if (!s_ShownCount || !IsDue(s_NextBatch, BATCH_INTERVAL))
		return;
	for (int client = 1; client <= MaxClients; client++)
	{
		if (s_Overlays[client].beams)
			SendBatch(client, s_Overlays[client]);
	}
}

static void SendBatch(int client, Overlay overlay)
{
	if (overlay.batch == 0)
	{
		// Or quickly repeated commands would pile beams up.
		if (!IsDue(overlay.nextPainting, BATCH_INTERVAL * BATCHES_PER_PAINTING))
			return;
		overlay.beams.Clear();
		Call_StartFunction(null, overlay.painter);
		Call_PushCell(client);
		if (Call_Finish() != SP_ERROR_NONE)
			ThrowError("An overlay could not be painted");
	}

	int first = overlay.batch * BEAMS_PER_BATCH;
	for (int i = first; i < first + BEAMS_PER_BATCH && i < overlay.beams.Length; i++)
	{
		NavwiseBeam beam;
		overlay.beams.GetArray(i, beam);
		int color[4];
		color[0] = beam.color >> 16 & 0xFF;
		color[1] = beam.color >> 8 & 0xFF;
		color[2] = beam.color & 0xFF;
		color[3] = 0xFF;
		TE_SetupBeamPoints(beam.from, beam.to, s_Sprite, 0, 0, 0, BEAM_LIFE, BEAM_WIDTH, BEAM_WIDTH, 0, 0.0, color, 0);
		TE_SendToClient(client);
	}
	overlay.batch = (overlay.batch + 1) % BATCHES_PER_PAINTING;
}
