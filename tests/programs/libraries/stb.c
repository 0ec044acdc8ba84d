/* Drives the stb libraries and prints checksums: writes, reads and resizes images, and formats numbers. */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_SPRINTF_IMPLEMENTATION
#define STBI_NO_SIMD
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
#include <stb/stb_sprintf.h>

enum { WIDTH = 67, HEIGHT = 45, CHANNELS = 3 };

static unsigned char file[1 << 17];
static int file_size;

static void print_checksum(const char *name, const void *bytes, size_t size) {
    unsigned long sum = 0;
    for (size_t n = 0; n < size; n++)
        sum = sum * 1000003 + ((const unsigned char *)bytes)[n];
    printf("%s %zu %016lx\n", name, size, sum);
}

static void append(void *context, void *bytes, int size) {
    (void)context;
    memcpy(file + file_size, bytes, (size_t)size);
    file_size += size;
}

static void read_back(const char *format, int is_written) {
    int width, height, channels;
    unsigned char *pixels = stbi_load_from_memory(file, file_size, &width, &height, &channels, 4);
    if (!is_written || !pixels)
        exit(1);
    print_checksum(format, file, (size_t)file_size);
    print_checksum("  read", pixels, (size_t)(width * height * 4));
    stbi_image_free(pixels);
    file_size = 0;
}

static void resize(const unsigned char *pixels) {
    static unsigned char resized[100 * 60 * CHANNELS];
    for (stbir_filter filter = STBIR_FILTER_BOX; filter <= STBIR_FILTER_MITCHELL; filter++) {
        if (!stbir_resize_uint8_generic(pixels, WIDTH, HEIGHT, 0, resized, 100, 60, 0, CHANNELS, -1, 0, STBIR_EDGE_REFLECT,
                                        filter, filter % 2 ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, NULL))
            exit(1);
        print_checksum("resized", resized, sizeof resized);
    }
}

static void format(void) {
    char text[400];
    double number = 1.0 / 3e12;
    for (int n = -12; n < 12; n++, number *= -17.25) {
        stbsp_snprintf(text, sizeof text, "%'d %#x %-6s|%lld %b %.10f %e %g %a %$d", n * 987654, n, "stb", n * 98765432109LL,
                       n + 12, number, number, number, number, n * 4321);
        puts(text);
    }
}

int main(void) {
    static unsigned char pixels[WIDTH * HEIGHT * CHANNELS];
    static float light[WIDTH * HEIGHT * CHANNELS];
    for (int n = 0; n < WIDTH * HEIGHT * CHANNELS; n++) {
        int x = n / CHANNELS % WIDTH, y = n / CHANNELS / WIDTH;
        pixels[n] = (unsigned char)(x < 20 ? y * 5 : x * y + n % CHANNELS * 80);
        light[n] = (float)pixels[n] / 64;
    }
    read_back("png", stbi_write_png_to_func(append, NULL, WIDTH, HEIGHT, CHANNELS, pixels, 0));
    read_back("bmp", stbi_write_bmp_to_func(append, NULL, WIDTH, HEIGHT, CHANNELS, pixels));
    read_back("tga", stbi_write_tga_to_func(append, NULL, WIDTH, HEIGHT, CHANNELS, pixels));
    read_back("jpeg", stbi_write_jpg_to_func(append, NULL, WIDTH, HEIGHT, CHANNELS, pixels, 75));
    read_back("hdr", stbi_write_hdr_to_func(append, NULL, WIDTH, HEIGHT, CHANNELS, light));
    resize(pixels);
    format();
    return 0;
}
