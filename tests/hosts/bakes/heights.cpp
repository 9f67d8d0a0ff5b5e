// Prints the heights of the bake in the present folder: heights SECONDS X,Z...
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "spume_heights.h"

int main(int count, char** arguments) {
    spume::Heights heights;
    for (const char* name : spume::Heights::FILES) {
        std::ifstream file(name, std::ios::binary);
        const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
        // A file that is cut short must be refused.
        if (!bytes.empty() && (heights.add(bytes.data(), bytes.size() - 1) || !heights.add(bytes.data(), bytes.size()))) return 1;
    }
    for (int index = 2; index < count; index++) {
        float x, z;
        if (std::sscanf(arguments[index], "%f,%f", &x, &z) != 2) return 2;
        std::printf("%f\n", heights.height_at(x, z, std::strtof(arguments[1], nullptr)));
    }
}
