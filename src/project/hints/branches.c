#include "project/hints/branches.h"

void wl_branches_if(WlBranches *branches, WlAnswer condition)
{
    if (branches->skipping > 0)
        branches->skipping++;
    else if (condition != WL_ANSWER_YES)
        *branches = (WlBranches){1, condition == WL_ANSWER_UNKNOWN};
}

void wl_branches_else(WlBranches *branches, WlAnswer condition)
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
