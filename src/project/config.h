/* A .warplint.yaml. */
#pragma once

#include "project/layer.h"

typedef struct WlConfig WlConfig;

/* `folder` is where its paths start. Errors name the line, and the nearest valid spelling. */
WlConfig *wl_config_load(WlDisk *disk, const char *path, const char *folder,
                         const WlRuleCatalogue *rules, GError **error);
void wl_config_free(WlConfig *config);

/* Appends the layers that hold for a path below its folder, the weakest first. */
void wl_config_add_layers(const WlConfig *config, const char *path, GPtrArray *layers);
