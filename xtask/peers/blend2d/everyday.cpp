// Blend2D's side of the everyday benchmark: the pictures of `src/bench/everyday/scenes.rs`, by its
// own quickest calls. `src/bench/everyday/peers.rs` says what it reads and writes.

#include <blend2d/blend2d.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <vector>

struct Item {
    float x, y, k, angle;

    BLPoint at(float turn, float distance) const {
        return {x + distance * std::cos(angle + turn), y + distance * std::sin(angle + turn)};
    }
};

constexpr int WIDTH = 1280, HEIGHT = 720;
constexpr float TAU = 6.2831853f;
const BLRgba32 COLORS[] = {BLRgba32(0xffff5252), BLRgba32(0xffffd740), BLRgba32(0xff40c4ff), BLRgba32(0xff69f0ae)};

static uint32_t *row_of(BLImage &image, int y) {
    BLImageData data;
    image.make_mutable(&data);
    return reinterpret_cast<uint32_t *>(static_cast<char *>(data.pixel_data) + y * data.stride);
}

static BLGradient fading(Item item, double radius, BLRgba32 color) {
    BLGradient gradient(BLRadialGradientValues(item.x, item.y, item.x, item.y, radius));
    gradient.add_stop(0, color);
    gradient.add_stop(1, BLRgba32(0));
    return gradient;
}

int main(int count, char **arguments) {
    BLFontFace face;
    BLFont font;
    if (count != 4 || face.create_from_file(arguments[1]) || font.create_from_face(face, 20)) return 1;
    const std::string name = arguments[2];
    std::vector<Item> items(std::stoul(arguments[3]));

    BLImage screen(WIDTH, HEIGHT, BL_FORMAT_PRGB32), sprite(32, 32, BL_FORMAT_XRGB32);
    for (uint32_t i = 0; i < 1024; i++) row_of(sprite, i / 32)[i % 32] = 0xff000000 | i % 32 << 19 | i / 32 << 11;
    BLPattern tile(sprite);
    BLContext c(screen);

    // It has no blur, and so no `shadow-discs`.
    struct Scene {
        double alpha, line_width;
        std::function<void(Item, BLRgba32)> each;
    };
    const std::map<std::string, Scene> scenes = {
        {"discs", {0.25, 1, [&](Item i, BLRgba32 color) { c.fill_circle(i.x, i.y, 2.5 + 2.5 * i.k, color); }}},
        {"turned-discs", {1, 1, [&](Item i, BLRgba32 color) {
            c.save();
            c.set_comp_op(BL_COMP_OP_PLUS);
            c.translate(i.x, i.y);
            c.rotate(i.angle);
            c.scale(0.5 + i.k);
            c.set_global_alpha(i.k);
            c.fill_circle(0, 0, 4, color);
            c.restore();
        }}},
        {"gradient-discs", {1, 1, [&](Item i, BLRgba32 color) { c.fill_circle(i.x, i.y, 12, fading(i, 12, color)); }}},
        {"lines", {0.4, 1, [&](Item i, BLRgba32 color) { c.stroke_line(BLPoint(i.x, i.y), i.at(0, 60), color); }}},
        {"rings", {1, 2, [&](Item i, BLRgba32 color) { c.stroke_circle(i.x, i.y, 5 + 15 * i.k, color); }}},
        {"triangles", {1, 1, [&](Item i, BLRgba32 color) {
            const BLPoint a = i.at(0, 8), b = i.at(TAU / 3, 8), d = i.at(2 * TAU / 3, 8);
            c.fill_triangle(a.x, a.y, b.x, b.y, d.x, d.y, color);
        }}},
        {"round-rects", {1, 1, [&](Item i, BLRgba32 color) { c.fill_round_rect(i.x, i.y, 40, 16, 6, 6, color); }}},
        {"outlined-numbers", {1, 3, [&](Item i, BLRgba32 color) {
            const std::string text = std::to_string(int(i.k * 9999));
            const BLPoint origin(i.x, std::round(i.y));
            c.stroke_utf8_text(origin, font, text.data(), text.size(), BLRgba32(0xff000000));
            c.fill_utf8_text(origin, font, text.data(), text.size(), color);
        }}},
        {"scaled-sprites", {1, 1, [&](Item i, BLRgba32) {
            c.blit_image(BLRect(i.x, i.y, 32 + 32 * i.k, 32 + 32 * i.k), sprite);
        }}},
        // It clips only to rectangles, so the circle is filled with the image.
        {"clipped-sprites", {1, 1, [&](Item i, BLRgba32) {
            const double x = std::floor(i.x), y = std::floor(i.y);
            tile.set_transform(BLMatrix2D::make_translation(x, y));
            c.fill_circle(x + 16, y + 16, 16, tile);
        }}},
        {"backdrops", {0.5, 1, [&](Item i, BLRgba32 color) { c.fill_all(fading(i, 900, color)); }}},
    };
    const Scene &scene = scenes.at(name);

    while (std::fread(items.data(), sizeof(Item), items.size(), stdin) == items.size()) {
        const auto start = std::chrono::steady_clock::now();
        c.set_global_alpha(1);
        c.fill_all(BLRgba32(0xff0d1b2a));
        c.set_global_alpha(scene.alpha);
        c.set_stroke_width(scene.line_width);
        for (size_t index = 0; index < items.size(); index++) scene.each(items[index], COLORS[index % 4]);
        c.flush(BL_CONTEXT_FLUSH_SYNC);
        const double ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        std::fwrite(&ms, sizeof ms, 1, stdout);
        std::fflush(stdout);
    }
    c.end();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t pixel = row_of(screen, i / WIDTH)[i % WIDTH];
        for (int shift : {16, 8, 0, 24}) std::putchar(pixel >> shift & 255);
    }
}
