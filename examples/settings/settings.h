/* A list of `name=value` settings. This example has four defects, for ssalint to find. */
#ifndef SETTINGS_H
#define SETTINGS_H

struct setting {
    char name[16];
    char *value;
    struct setting *next;
};

struct setting *setting_parse(const char *line);

/* Takes the setting. Returns -1 if its name is in the list already. */
int settings_add(struct setting **list, struct setting *setting);

void settings_free(struct setting *list);

#endif
