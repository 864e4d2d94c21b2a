// The natives of navwise/settings.inc.
#include "native.h"

NATIVE(Navwise_SettingsSelect, const char *map, const char *mission) {
    return done(navwise_settings_select(world(), map, mission));
}

NATIVE(Navwise_BareName, const char *path, Text out) {
    return fill_text(out, navwise_bare_name, path);
}

NATIVE(Navwise_SettingsSet, const char *key, const char *value, Text error) {
    return done_or_explain(navwise_settings_set(world(), key, value), error);
}

NATIVE(Navwise_SettingsUnset, const char *key) {
    return done(navwise_settings_set(world(), key, nullptr));
}

NATIVE(Navwise_SettingsGet, const char *key, Text out) {
    return fill_text(out, navwise_settings_get, world(), key);
}
