// The surface of a baked picture, read as its vertex shader reads it. All is in Spume's axes and in metres, and none of it needs Unreal.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace spume {

using Vector = std::array<float, 3>;

class Heights {
public:
    // Their names, in the order in which they must be added. A bake may lack the last two.
    static constexpr std::array<const char*, 3> FILES = {"spume_swell_motion.bin", "spume_chop_motion.bin", "spume_patch_motion.bin"};

    // Takes the bytes of one of those files. It refuses one that is cut short.
    bool add(const std::uint8_t* bytes, std::size_t count) {
        Sheet sheet;
        if (count < sizeof(Header)) return false;
        std::memcpy(&sheet.is, bytes, sizeof(Header));
        const Header& is = sheet.is;
        const bool is_sound = is.gutter >= 1 && std::min(is.cell[0], is.cell[1]) > 2 * is.gutter && std::min(is.grid[0], is.grid[1]) >= 1;
        if (!is_sound || 4.0 * is.cell[0] * is.cell[1] * is.grid[0] * is.grid[1] != double(count - sizeof(Header))) return false;
        sheet.texels.assign(bytes + sizeof(Header), bytes + count);
        sheets.push_back(std::move(sheet));
        return true;
    }

    // How far the water that rests at (x, z) has moved. The patch has been moved by (shift_x, shift_z).
    Vector displacement_at(float x, float z, float time, float shift_x = 0, float shift_z = 0) const {
        Vector sum{};
        for (const Sheet& sheet : sheets) {
            const Header& is = sheet.is;
            if (is.repeats != 0) {
                const float u = (x - is.center[0]) / is.size[0], v = (z - is.center[1]) / is.size[1];
                const auto wave = [&](int index) { return DRIFT * (1 - std::cos(DRIFT_ALONG_X[index] * u + DRIFT_ALONG_Z[index] * v)); };
                const Vector own = sheet.read(fraction(u + wave(0) + wave(1) + 0.5f), fraction(v + wave(2) + wave(3) + 0.5f), time);
                for (int axis = 0; axis < 3; axis++) sum[axis] += own[axis];
                continue;
            }
            const float along = x - shift_x - is.center[0], across = z - shift_z - is.center[1];
            const float blend = BLEND_SHARE * std::min(is.size[0], is.size[1]);
            const float weight = ease((is.size[0] / 2 - std::abs(along)) / blend) * ease((is.size[1] / 2 - std::abs(across)) / blend);
            if (weight > 0) sum = mixed(sum, sheet.read(along / is.size[0] + 0.5f, across / is.size[1] + 0.5f, time), weight);
        }
        return sum;
    }

    // Waves move water sideways, so this looks for the water that has come to (x, z).
    float height_at(float x, float z, float time, float shift_x = 0, float shift_z = 0) const {
        Vector moved{};
        for (int step = 0; step < MOST_STEPS; step++) {
            const Vector last = moved;
            moved = displacement_at(x - last[0], z - last[2], time, shift_x, shift_z);
            if (std::hypot(moved[0] - last[0], moved[2] - last[2]) < NEAR_ENOUGH) break;
        }
        return (sheets.empty() ? 0 : sheets[0].is.sea_level) + moved[1];
    }

private:
    // As in the shader.
    static constexpr float DRIFT = 0.06f, BLEND_SHARE = 0.15f;
    static constexpr std::array<float, 4> DRIFT_ALONG_X = {1.3f, -0.53f, 0.61f, 1.57f}, DRIFT_ALONG_Z = {0.71f, 1.87f, -1.39f, 0.83f};
    // The search ends after so many steps, or this near in metres.
    static constexpr int MOST_STEPS = 24;
    static constexpr float NEAR_ENOUGH = 0.002f;

    static float fraction(float number) { return number - std::floor(number); }

    static float ease(float number) {
        const float t = std::clamp(number, 0.0f, 1.0f);
        return t * t * (3 - 2 * t);
    }

    static Vector mixed(Vector from, const Vector& to, float share) {
        for (int axis = 0; axis < 3; axis++) from[axis] += share * (to[axis] - from[axis]);
        return from;
    }

    // A file has these floats, which are its map's entries in bake.json, and then four bytes a texel.
    struct Header {
        float cell[2], grid[2], center[2], size[2], gutter, seconds, repeats, sea_level, low[4], high[4];
    };

    struct Sheet {
        Header is;
        std::vector<std::uint8_t> texels;

        Vector bilinear(int frame, float x, float y) const {
            const int columns = int(is.grid[0]), width = columns * int(is.cell[0]);
            const std::size_t first = std::size_t(frame / columns * int(is.cell[1]) + int(y)) * width + frame % columns * int(is.cell[0]) + int(x);
            const auto at = [&](std::size_t index) { return Vector{float(texels[4 * index]), float(texels[4 * index + 1]), float(texels[4 * index + 2])}; };
            const auto row = [&](std::size_t index) { return mixed(at(index), at(index + 1), fraction(x)); };
            return mixed(row(first), row(first + width), fraction(y));
        }

        Vector read(float u, float v, float time) const {
            if (!std::isfinite(u + v + time)) return Vector{};
            const float x = (is.cell[0] - 2 * is.gutter) * u + is.gutter - 0.5f, y = (is.cell[1] - 2 * is.gutter) * v + is.gutter - 0.5f;
            const int frames = int(is.grid[0] * is.grid[1]);
            const float position = fraction(time / is.seconds) * float(frames);
            Vector value = mixed(bilinear(int(position) % frames, x, y), bilinear((int(position) + 1) % frames, x, y), fraction(position));
            for (int axis = 0; axis < 3; axis++) value[axis] = is.low[axis] + (is.high[axis] - is.low[axis]) * value[axis] / 255;
            return value;
        }
    };

    std::vector<Sheet> sheets;
};

}  // namespace spume
