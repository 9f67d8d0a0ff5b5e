// The surface of a baked picture, read as its vertex shader reads it. All is in Spume's axes, and none of it needs Unity.
using System;
using System.Collections.Generic;
using System.Numerics;

namespace SPUME_BAKE
{
    public class SpumeHeights
    {
        // As in the shader.
        const float Drift = 0.06f, BlendShare = 0.15f;
        static readonly Vector4 DriftAlongX = new Vector4(1.3f, -0.53f, 0.61f, 1.57f);
        static readonly Vector4 DriftAlongZ = new Vector4(0.71f, 1.87f, -1.39f, 0.83f);
        // The search for the water that has come to a point ends after so many steps, or this near in metres.
        const int MostSteps = 24;
        const float NearEnough = 0.002f;

        readonly List<(SpumeBake.Map map, byte[] texels)> sheets = new List<(SpumeBake.Map, byte[])>();

        // Four bytes a texel, from the first frame's least Z on. A patch must be added last.
        public void Add(SpumeBake.Map map, byte[] texels) => sheets.Add((map, texels));

        static float Fraction(float number) => number - MathF.Floor(number);

        static float Ease(float number)
        {
            float t = Math.Clamp(number, 0f, 1f);
            return t * t * (3f - 2f * t);
        }

        static Vector3 Bilinear(SpumeBake.Map map, byte[] texels, int frame, Vector2 texel)
        {
            int width = map.cell[0] * map.grid[0];
            int x = frame % map.grid[0] * map.cell[0] + (int)texel.X, y = frame / map.grid[0] * map.cell[1] + (int)texel.Y;
            Vector3 At(int index) => new Vector3(texels[4 * index], texels[4 * index + 1], texels[4 * index + 2]);
            Vector3 Row(int first) => Vector3.Lerp(At(first), At(first + 1), Fraction(texel.X));
            return Vector3.Lerp(Row(y * width + x), Row((y + 1) * width + x), Fraction(texel.Y)) / 255f;
        }

        static Vector3 Read(SpumeBake.Map map, byte[] texels, Vector2 uv, float time)
        {
            Vector2 texel = new Vector2(map.cell[0] - 2 * map.gutter, map.cell[1] - 2 * map.gutter) * uv + new Vector2(map.gutter - 0.5f);
            int frames = map.grid[0] * map.grid[1];
            float position = Fraction(time / map.seconds) * frames;
            Vector3 now = Bilinear(map, texels, (int)position % frames, texel);
            Vector3 stored = Vector3.Lerp(now, Bilinear(map, texels, ((int)position + 1) % frames, texel), Fraction(position));
            var low = new Vector3(map.low[0], map.low[1], map.low[2]);
            return low + (new Vector3(map.high[0], map.high[1], map.high[2]) - low) * stored;
        }

        // How far the water that rests at a place has moved. The patch has been moved by `shift`.
        public Vector3 DisplacementAt(Vector2 place, float time, Vector2 shift)
        {
            Vector3 sum = Vector3.Zero;
            foreach ((SpumeBake.Map map, byte[] texels) in sheets)
            {
                var size = new Vector2(map.size[0], map.size[1]);
                Vector2 at = (place - new Vector2(map.center[0], map.center[1]) - (map.repeats ? Vector2.Zero : shift)) / size;
                if (map.repeats)
                {
                    Vector4 angles = DriftAlongX * at.X + DriftAlongZ * at.Y;
                    float u = at.X + Drift * (2f - MathF.Cos(angles.X) - MathF.Cos(angles.Y));
                    float v = at.Y + Drift * (2f - MathF.Cos(angles.Z) - MathF.Cos(angles.W));
                    sum += Read(map, texels, new Vector2(Fraction(u + 0.5f), Fraction(v + 0.5f)), time);
                    continue;
                }
                Vector2 inside = (new Vector2(0.5f) - Vector2.Abs(at)) * size / (BlendShare * MathF.Min(size.X, size.Y));
                float weight = Ease(inside.X) * Ease(inside.Y);
                if (weight > 0f) sum = Vector3.Lerp(sum, Read(map, texels, at + new Vector2(0.5f), time), weight);
            }
            return sum;
        }

        // Above the sea level. Waves move water sideways, so this looks for the water that has come to a place.
        public float HeightAt(Vector2 place, float time, Vector2 shift)
        {
            Vector2 rest = place;
            Vector3 moved = Vector3.Zero;
            for (int step = 0; step < MostSteps; step++)
            {
                moved = DisplacementAt(rest, time, shift);
                Vector2 miss = rest + new Vector2(moved.X, moved.Z) - place;
                if (miss.Length() < NearEnough) break;
                rest -= miss;
            }
            return moved.Y;
        }
    }
}
