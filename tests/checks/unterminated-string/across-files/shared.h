/* Each defect is followed by its mended look-alike. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
