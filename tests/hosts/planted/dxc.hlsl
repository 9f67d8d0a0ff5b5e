// DXC must refuse this: it has twice the workgroup memory that Direct3D gives. That is found only in its last stage.

RWByteAddressBuffer result : register(u0);
groupshared uint tile[16384];

[numthreads(64, 1, 1)]
void main(uint index : SV_GroupIndex) {
    tile[result.Load(4 * index)] = index;
    GroupMemoryBarrierWithGroupSync();
    result.Store(4 * index, tile[index]);
}
