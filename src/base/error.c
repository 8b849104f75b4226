#include "base/error.h"

G_DEFINE_QUARK(warplint, wl_error)
