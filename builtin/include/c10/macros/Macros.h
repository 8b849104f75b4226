#include <warplint/torch/dispatch.h>
