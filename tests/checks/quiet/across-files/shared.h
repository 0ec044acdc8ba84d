/* Correct programs of the kinds that draw false alarms. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

/* Error code implies output. */
enum status { STATUS_OK, STATUS_RANGE, STATUS_MEMORY };
struct handle { int id; unsigned uses; };
enum status handle_open(int id, struct handle **out);
