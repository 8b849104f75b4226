#include <warplint/thrust.h>
