// FXC must refuse this, which is what naga makes of a zero value of both `f32` and an alias of it.

RWByteAddressBuffer result : register(u0);

float ZeroValuefloat() { return (float)0; }
float ZeroValuefloat() { return (float)0; }

[numthreads(1, 1, 1)]
void main() {
    result.Store(0, asuint(ZeroValuefloat()));
}
