int copy(int size, int is_checked);

int copy_unchecked(int size) {
    return copy(size, 0);
}
