// flags: -fshort-wchar
/* The size of a wide character is the target's. */
#include <wchar.h>

void show(const wchar_t *text);

void filled_exactly(void) {
    wchar_t text[4];
    wmemset(text, 0, 4);
    wcsncpy(text, L"abc", 4);
    show(text);
}

void filled_too_far(void) {
    wchar_t text[4];
    wmemset(text, 0, 5); // expect: out-of-bounds
    show(text);
}
