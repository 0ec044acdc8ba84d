/* Each defect is followed by its mended look-alike. */

/* Scope left linked on error. */
struct scope { struct scope *outer; unsigned statements; };
struct parser { struct scope *scope; };
void scope_enter(struct parser *p, struct scope *s);
void scope_leave(struct parser *p);
int parse_block(struct parser *p, const char *src);

int parse_block_mended(struct parser *p, const char *src);
