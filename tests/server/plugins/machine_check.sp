// Uses the instructions that the fake replaces in pysmx, and misuses natives on request.
#pragma semicolon 1
#pragma newdecls required

#include <sourcemod>

enum struct Pair
{
	int key;
	float value[3];
}

Pair g_Pairs[4];

static int Factorial(int n)
{
	return n < 2 ? 1 : n * Factorial(n - 1);
}

static int SumOfSquares(int count)
{
	int[] squares = new int[count];
	for (int i = 0; i < count; i++)
	{
		char[] scratch = new char[i + 9];
		Format(scratch, i + 9, "%d", i * i);
		squares[i] = StringToInt(scratch);
	}
	int sum = 0;
	for (int i = 0; i < count; i++)
		sum += squares[i];
	return sum;
}

static void Say(const char[] format, any ...)
{
	char text[64];
	VFormat(text, sizeof(text), format, 2);
	PrintToServer("%s", text);
}

public void Compute(const char[] word, int count)
{
	Pair pair = { 7, { 1.0, 2.5, 3.0 } };
	g_Pairs[count % 4] = pair;
	Say("%d %d %d", Factorial(count), SumOfSquares(count), -count / 2);
	Say("%s %.1f", word, g_Pairs[count % 4].value[1] * count);
}

public int ReadInt(int entity, PropType table, const char[] name)
{
	return GetEntProp(entity, table, name);
}

public int ReadPair(int index)
{
	return g_Pairs[index].key;
}

public int ToIndex(int reference)
{
	return EntRefToEntIndex(reference);
}

public int FirstOf(int count)
{
	int[] numbers = new int[count];
	return numbers[0];
}

public void OnMapEnd()
{
	LogMessage("the map ends");
}

public void OnPluginEnd()
{
	LogMessage("the plugin ends, %s the world", IsValidEntity(0) ? "with" : "without");
}
