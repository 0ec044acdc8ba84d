/* Lengths and indices that come from outside the program. Each defect is followed by its mended look-alike. */
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void consume(void *data);

int main(int count, char **arguments) {
    char input[64], output[64];
    if (count < 3)
        return 1;
    strcpy(input, arguments[1]); // expect: out-of-bounds
    if (strlen(arguments[2]) >= sizeof output)
        return 1;
    strcpy(output, arguments[2]);
    return rename(input, output);
}

void take_option(void) {
    char name[32];
    strcpy(name, optarg); // expect: out-of-bounds
    consume(name);
}

void settings_path(void) {
    char path[256];
    const char *home = getenv("HOME");
    if (!home)
        return;
    sprintf(path, "%s/.settings", home); // expect: out-of-bounds
    consume(path);
}

void settings_path_mended(void) {
    char path[256];
    const char *home = getenv("HOME");
    if (!home || strlen(home) > 200)
        return;
    sprintf(path, "%s/.settings", home);
    consume(path);
}

void trim_line(FILE *file) {
    char line[80];
    if (!fgets(line, sizeof line, file))
        return;
    size_t length = strlen(line);
    while (isspace((unsigned char)line[length - 1])) // expect: out-of-bounds
        line[--length] = '\0';
    consume(line);
}

void trim_line_mended(FILE *file) {
    char line[80];
    if (!fgets(line, sizeof line, file))
        return;
    size_t length = strlen(line);
    while (length > 0 && isspace((unsigned char)line[length - 1]))
        line[--length] = '\0';
    consume(line);
}

extern const unsigned char digit_values[256];

int digit_value(const char *text) { return digit_values[*text]; } // expect: out-of-bounds

int digit_value_mended(const char *text) { return digit_values[(unsigned char)*text]; }

struct station { char name[32]; int channel; };

void parse_name(struct station *station, const uint8_t *element, size_t left) {
    size_t length = *element++;
    if (length < left)
        memcpy(station->name, element, length); // expect: out-of-bounds
}

void parse_name_mended(struct station *station, const uint8_t *element, size_t left) {
    size_t length = *element++;
    if (length < left && length <= sizeof station->name)
        memcpy(station->name, element, length);
}

void read_record(FILE *file) {
    char record[100];
    uint16_t length;
    if (fread(&length, sizeof length, 1, file) == 1 && fread(record, length, 1, file) == 1) // expect: out-of-bounds
        consume(record);
}

void read_record_mended(FILE *file, size_t longest) {
    char record[100];
    uint16_t length;
    if (fread(&length, sizeof length, 1, file) == 1 && length <= longest && fread(record, length, 1, file) == 1)
        consume(record);
}
