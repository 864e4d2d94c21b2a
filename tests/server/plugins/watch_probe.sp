// Stands for another plugin: it hears of give-ups and stalls, has bots of its own, and reads the penalties.

#pragma semicolon 1
#pragma newdecls required

#include <sourcemod>
#include <navwise>

static Action s_Answer;

public Action Navwise_OnRobotGaveUp(int bot, int nest, NavwiseAdvice advice, bool carrier)
{
	PrintToServer("gave up: %d %d %d", bot, nest, advice);
	if (carrier)
		PrintToServer("carrier %d gave up", bot);
	return s_Answer;
}

public Action Navwise_OnWaveStalled(NavwiseCause cause, int entity, const float position[3], const char[] text)
{
	PrintToServer("stalled: %d %d", cause, entity);
	return s_Answer;
}

public void HandleGiveUps()
{
	s_Answer = Plugin_Handled;
}

public void Ignore(int bot, bool ignored)
{
	Navwise_WatchSetIgnored(bot, ignored);
}

public void RecordStuck(int area)
{
	Navwise_AreaRecordStuck(area);
}

public int Stucks(int area)
{
	NavwisePenalty penalty;
	Navwise_AreaPenalty(area, penalty);
	return penalty.stucks;
}

public int Deaths(int area)
{
	NavwisePenalty penalty;
	Navwise_AreaPenalty(area, penalty);
	return penalty.deaths;
}

public bool IsBlocked(int area, int team)
{
	return Navwise_AreaIsBlockedFor(area, team);
}

public bool HasGoal(int bot)
{
	NavwiseGoalState goal;
	Navwise_GoalState(bot, goal);
	return goal.has_goal;
}
