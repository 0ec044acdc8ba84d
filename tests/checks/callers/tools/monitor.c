int *new_sample(void);

int main(void) {
    return *new_sample();
}
