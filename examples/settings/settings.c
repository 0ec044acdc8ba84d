#include "settings.h"

#include <stdlib.h>
#include <string.h>

struct setting *setting_parse(const char *line) {
    size_t length = strcspn(line, "=");
    struct setting *setting = calloc(1, sizeof *setting);
    if (!setting)
        return NULL;
    if (line[length] != '=' || length > sizeof setting->name) {
        free(setting);
        return NULL;
    }
    memcpy(setting->name, line, length);
    setting->name[length] = '\0';
    setting->value = strdup(line + length + 1);
    if (!setting->value)
        return NULL;
    return setting;
}

int settings_add(struct setting **list, struct setting *setting) {
    for (struct setting *other = *list; other; other = other->next) {
        if (strcmp(other->name, setting->name) == 0) {
            free(setting->value);
            free(setting);
            return -1;
        }
    }
    setting->next = *list;
    *list = setting;
    return 0;
}

void settings_free(struct setting *list) {
    while (list) {
        struct setting *next = list->next;
        free(list->value);
        free(list);
        list = next;
    }
}
