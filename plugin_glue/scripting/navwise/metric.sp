// A mesh past the stock flood's limit has no stock distances, and the natives that need them throw an error.
// Callers check here first.

// Without a nest the library cannot be asked, but then there is nothing to steer either.
bool Metric_HasStockDistances()
{
	return !g_NestCount || Navwise_SteeringStockAllows(0, 0.0, 0.0, 0.0) != -1;
}

// Whether the mesh has the distances that the settings measure by.
bool Metric_IsUsable()
{
	if (Metric_HasStockDistances())
		return true;
	char metric[16], policy[16];
	Navwise_SettingsGet("metric", metric, sizeof(metric));
	Navwise_SettingsGet("policy", policy, sizeof(policy));
	return StrEqual(metric, "auto") ? !StrEqual(policy, "stock") : !StrEqual(metric, "stock");
}

// For commands that need those distances: says why there are none, and returns false.
bool Metric_Require(int client)
{
	if (Metric_IsUsable())
		return true;
	Reply(client, "This mesh is too complex for stock distances, which the settings policy and metric ask for.");
	return false;
}
