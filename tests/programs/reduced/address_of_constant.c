/* A static initializer takes the address of a const object, whose value the compiler also knows. */
enum { TWO = 2 };
static const int one = 1, row[2] = {3, 4};
static const struct { int a; double b; } pair = {5, 6.5};

static const int *const pointers[] = {&one, &(one), &row[1], &*row, &pair.a, &(const int){7}, &_Generic(0, int: one)};
static const double *const fraction = &pair.b;
static const int values[] = {one, (one), TWO, (TWO), -one, "abc"[1]};

int main(void) {
    int sum = (int)(*fraction * 2);
    for (int n = 0; n < 7; n++)
        sum += *pointers[n];
    for (int n = 0; n < 6; n++)
        sum += values[n];
    return sum != 13 + 22 + 5 + 'b' || pointers[0] != &one;
}
