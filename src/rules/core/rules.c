#include "base/embedded.h"
#include "rules/core/rule.h"

extern const WlEmbedded wl_rule_pages;

const WlRule *const wl_rules[WL_RULE_COUNT] = {
#define WL_RULE(name) &wl_rule_##name,
#include "rules/core/rule_list.h"
#undef WL_RULE
};

/* The sentence under a page's title, without its full stop. */
static const char *summary_of(const char *page)
{
    const char *start = page + strcspn(page, "\n");
    start += strspn(start, "\r\n");
    const gsize length = strcspn(start, "\r\n");
    g_autofree char *summary = g_strndup(start, length ? length - 1 : 0);
    return g_intern_string(summary);
}

static WlRuleInfo info_of(const WlRule *rule)
{
    g_autofree char *name = g_strconcat(rule->id, ".md", NULL);
    const WlEmbeddedFile *file = wl_embedded_find(&wl_rule_pages, name);
    const char *page = file ? file->text : "";
    return (WlRuleInfo){rule->id, rule->level, summary_of(page), page};
}

guint wl_rule_count(void)
{
    return WL_RULE_COUNT;
}

const WlRuleInfo *wl_rule_at(guint index)
{
    static WlRuleInfo infos[WL_RULE_COUNT];
    static gsize filled;
    if (g_once_init_enter(&filled)) {
        for (guint i = 0; i < WL_RULE_COUNT; i++)
            infos[i] = info_of(wl_rules[i]);
        g_once_init_leave(&filled, 1);
    }
    return &infos[index];
}

int wl_rule_find(const char *id)
{
    for (int i = 0; i < WL_RULE_COUNT; i++)
        if (g_str_equal(wl_rules[i]->id, id))
            return i;
    return -1;
}

WlCheckSettings wl_check_settings_default(void)
{
    WlCheckSettings settings = {.spill_bytes = 256, .min_occupancy = 0.25};
    for (guint i = 0; i < WL_RULE_COUNT; i++)
        if (wl_rules[i]->level != WL_LEVEL_ADVICE || wl_rules[i]->rises_in_range)
            settings.enabled |= WL_BIT(i);
    return settings;
}

const WlRuleCatalogue *wl_rule_catalogue(void)
{
    static const char *ids[WL_RULE_COUNT + 1];
    static WlRuleCatalogue catalogue = {.ids = ids};
    for (guint i = 0; i < WL_RULE_COUNT; i++) {
        ids[i] = wl_rules[i]->id;
        if (wl_rules[i]->level == WL_LEVEL_ADVICE)
            catalogue.advice |= WL_BIT(i);
    }
    catalogue.defaults = wl_check_settings_default();
    return &catalogue;
}
