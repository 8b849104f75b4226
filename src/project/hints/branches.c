#include "project/hints/branches.h"

void wl_branches_if(WlBranches *branches, WlTruth condition)
{
    if (branches->skipping > 0)
        branches->skipping++;
    else if (condition != WL_TRUTH_TRUE)
        *branches = (WlBranches){1, condition == WL_TRUTH_UNKNOWN};
}

void wl_branches_else(WlBranches *branches, WlTruth condition)
{
    if (branches->skipping == 0) {
        *branches = (WlBranches){1, TRUE};
    } else if (branches->skipping == 1 && !branches->settled) {
        branches->skipping = 0;
        wl_branches_if(branches, condition);
    }
}

void wl_branches_end(WlBranches *branches)
{
    if (branches->skipping > 0)
        branches->skipping--;
}
