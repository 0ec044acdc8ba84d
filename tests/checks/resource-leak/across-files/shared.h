/* Each defect is followed by its mended look-alike. */
#include <fcntl.h>
#include <unistd.h>

/* Journal close omits index. */
struct journal { int data_fd, index_fd; };
int journal_open(struct journal *j, const char *data, const char *index);
void journal_close(struct journal *j);

void journal_close_mended(struct journal *j);
