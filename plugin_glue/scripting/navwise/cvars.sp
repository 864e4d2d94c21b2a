// The game's three range cvars. What others write to them is input; what we write steers the finder.

enum Range
{
	Range_Forward,
	Range_Backward,
	Range_MinDistance,
	RANGE_COUNT
};

enum Writer
{
	Writer_Server,
	Writer_Mission
};

static const char CVAR_NAMES[][] =
{
	"tf_bot_engineer_mvm_sentry_hint_bomb_forward_range",
	"tf_bot_engineer_mvm_sentry_hint_bomb_backward_range",
	"tf_bot_engineer_mvm_hint_min_distance_from_bomb"
};

enum struct RangeCvar
{
	ConVar cvar;
	float stockValue;
	// What the cvar would hold without us and without the mission.
	float serverValue;
	bool hasMissionValue;
	float missionValue;
	// What the mission's value replaced, and so what sigsegv-mvm writes to take it back.
	float valueBeforeMission;
	// It was set in this frame. If the mission also changes in this frame, the value belongs to the new mission.
	bool isMissionValueFresh;
	// A value that someone else has written. The game's next event tells whether it was the server or the mission.
	bool hasNewValue;
	float newValue;
	float oldValue;
	bool isHeld;
}

static RangeCvar s_Ranges[RANGE_COUNT];
static bool s_Found;
static bool s_Writing;
static bool s_HasNewValues;
static bool s_InputChanged;

void Cvars_OnPluginStart()
{
	for (Range range; range < RANGE_COUNT; range++)
	{
		ConVar cvar = FindConVar(CVAR_NAMES[range]);
		if (!cvar)
			return;
		char stockValue[32];
		cvar.GetDefault(stockValue, sizeof(stockValue));
		s_Ranges[range].cvar = cvar;
		s_Ranges[range].stockValue = StringToFloat(stockValue);
		// An earlier copy of the plugin may have been killed without a chance to restore them. If it was moving
		// an engineer up, the backward range looks like an operator's, and only the forward range gives it away.
		bool isLeftOver = IsOurs(cvar.FloatValue) || (range == Range_Backward && s_Ranges[Range_Forward].isHeld);
		s_Ranges[range].serverValue = isLeftOver ? s_Ranges[range].stockValue : cvar.FloatValue;
		s_Ranges[range].isHeld = s_Ranges[range].serverValue != cvar.FloatValue;
		cvar.AddChangeHook(OnRangeChanged);
	}
	s_Found = true;
}

bool Cvars_Exist()
{
	return s_Found;
}

// Whether only our steering would have set this value. A mod or script that saved the cvar while
// we held it writes such a value back later.
static bool IsOurs(float value)
{
	return FloatAbs(value) == float(NAVWISE_WIDE_RANGE);
}

static void OnRangeChanged(ConVar cvar, const char[] oldValue, const char[] newValue)
{
	for (Range range; range < RANGE_COUNT && !s_Writing; range++)
	{
		if (s_Ranges[range].cvar == cvar)
		{
			s_Ranges[range].hasNewValue = true;
			s_Ranges[range].newValue = cvar.FloatValue;
			s_Ranges[range].oldValue = StringToFloat(oldValue);
			s_HasNewValues = true;
		}
	}
}

// A paused plugin's hooks do not run.
void Cvars_OnResume()
{
	for (Range range; s_Found && range < RANGE_COUNT; range++)
	{
		float known;
		Cvars_GetInput(range, known);
		if (s_Ranges[range].cvar.FloatValue != known)
			OnRangeChanged(s_Ranges[range].cvar, "", "");
	}
}

// Whether there is anything for Cvars_TakeInput or Cvars_EndFrame to do.
bool Cvars_HaveNews()
{
	return s_HasNewValues || s_InputChanged;
}

// Attributes the values written since the last call to this writer.
void Cvars_TakeInput(Writer writer)
{
	for (Range range; s_HasNewValues && range < RANGE_COUNT; range++)
	{
		if (s_Ranges[range].hasNewValue)
			TakeNewValue(s_Ranges[range], writer);
	}
	s_HasNewValues = false;
}

static void TakeNewValue(RangeCvar entry, Writer writer)
{
	s_InputChanged = true;
	entry.hasNewValue = false;
	if (IsOurs(entry.newValue))
	{
		entry.hasMissionValue = false;
		entry.isHeld = true;
	}
	else if (entry.hasMissionValue && entry.oldValue == entry.missionValue && entry.newValue == entry.valueBeforeMission)
	{
		entry.hasMissionValue = false;
	}
	else if (writer == Writer_Mission)
	{
		entry.hasMissionValue = entry.isMissionValueFresh = true;
		entry.missionValue = entry.newValue;
		entry.valueBeforeMission = entry.oldValue;
	}
	else
	{
		entry.hasMissionValue = false;
		entry.serverValue = entry.newValue;
	}
}

// sigsegv-mvm takes a mission's value back only if nobody else has changed the cvar, and we may have.
void Cvars_ForgetMission()
{
	for (Range range; range < RANGE_COUNT; range++)
	{
		if (!s_Ranges[range].isMissionValueFresh)
			s_Ranges[range].hasMissionValue = false;
	}
	s_InputChanged = true;
}

// Returns whether the input has changed since the last call.
bool Cvars_EndFrame()
{
	Cvars_TakeInput(Writer_Server);
	for (Range range; range < RANGE_COUNT; range++)
		s_Ranges[range].isMissionValueFresh = false;
	bool changed = s_InputChanged;
	s_InputChanged = false;
	return changed;
}

// Gives the range as the server or the mission has it. Returns false when neither has set one.
bool Cvars_GetInput(Range range, float &value)
{
	value = s_Ranges[range].hasMissionValue ? s_Ranges[range].missionValue : s_Ranges[range].serverValue;
	return s_Ranges[range].hasMissionValue || value != s_Ranges[range].stockValue;
}

// What the cvar holds now.
float Cvars_Get(Range range)
{
	return s_Ranges[range].cvar.FloatValue;
}

void Cvars_Hold(Range range, float value)
{
	if (s_Ranges[range].isHeld && s_Ranges[range].cvar.FloatValue == value)
		return;
	s_Ranges[range].isHeld = true;
	Write(range, value);
}

bool Cvars_AreHeld()
{
	return s_Ranges[Range_Forward].isHeld || s_Ranges[Range_Backward].isHeld || s_Ranges[Range_MinDistance].isHeld;
}

void Cvars_Release()
{
	Cvars_TakeInput(Writer_Server);
	for (Range range; range < RANGE_COUNT; range++)
	{
		if (s_Ranges[range].isHeld)
		{
			float value;
			Cvars_GetInput(range, value);
			s_Ranges[range].isHeld = false;
			Write(range, value);
		}
	}
}

static void Write(Range range, float value)
{
	s_Writing = true;
	s_Ranges[range].cvar.FloatValue = value;
	s_Writing = false;
}
