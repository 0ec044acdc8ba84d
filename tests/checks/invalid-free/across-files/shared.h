/* Each defect is followed by its mended look-alike. */
#include <stdlib.h>
#include <string.h>

/* Default literal in owned field. */
struct account { char *shell; unsigned uid; };
int account_init(struct account *a, const char *shell);
void account_fini(struct account *a);

int account_init_mended(struct account *a, const char *shell);
