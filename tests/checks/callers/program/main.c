int copy(int size, int is_checked);

int main(int count, char **arguments) {
    return copy(count, 0);
}
