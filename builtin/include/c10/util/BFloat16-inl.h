#include <warplint/torch/scalars.h>
