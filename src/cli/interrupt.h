/* Signals that ask the program to end, held back until it has cleaned up. */
#pragma once

/* Starts to catch them, if it has not yet. Returns a descriptor that can be read once one has come.
 * A second one ends the process at once. */
int wl_interrupt_watch(void);

/* Ends the process by the signal that was caught, if one was. */
void wl_interrupt_resume(void);
