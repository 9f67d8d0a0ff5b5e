// Clang must refuse this, which is what naga makes of an array that is assigned to an alias of its own type.

#include <metal_stdlib>

struct type_1 {
    float inner[4];
};
struct Row {
    float inner[4];
};

kernel void main_(device Row& row [[buffer(0)]]) {
    row = type_1 {{1.0, 2.0, 3.0, 4.0}};
}
