#include "settings.h"

#include <stdio.h>

static struct setting *load(const char *path) {
    struct setting *list = NULL;
    char line[256];
    FILE *file = fopen(path, "r");
    while (fgets(line, sizeof line, file)) {
        struct setting *setting = setting_parse(line);
        if (!setting)
            continue;
        if (settings_add(&list, setting) < 0)
            fprintf(stderr, "%s is set twice\n", setting->name);
    }
    fclose(file);
    return list;
}

int main(int argc, char **argv) {
    struct setting *list = load(argc > 1 ? argv[1] : "settings.conf");
    for (const struct setting *setting = list; setting; setting = setting->next)
        printf("%s: %s", setting->name, setting->value);
    settings_free(list);
    return 0;
}
