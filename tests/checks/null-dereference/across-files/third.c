#include "shared.h"

/* Struct by value over three files. */
void deliver(struct parcel p) { printf("%c %d\n", p.label[0], p.weight); }
