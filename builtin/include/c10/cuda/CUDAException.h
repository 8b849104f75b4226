#include <warplint/torch/checks.h>
