// What the scripts read of bake.json. JsonUtility fills the fields that have its names.
using System;

namespace SPUME_BAKE
{
    [Serializable]
    public class SpumeBake
    {
        public float sea_level;
        public Look material;
        public Picture picture;

        [Serializable]
        public class Look
        {
            public string style;
        }

        [Serializable]
        public class Picture
        {
            public Rings mesh;
            public bool has_moving_patch;
            public Map[] maps;
            public Uniform[] uniforms;
        }

        [Serializable]
        public class Rings
        {
            public int rings, half, hole;
            public float reach;
        }

        [Serializable]
        public class Uniform
        {
            public string name, label;
            public float[] value;
        }

        [Serializable]
        public class Map
        {
            public string name, file, uniform, color_space;
            public int[] cell, grid;
            public int gutter;
            public float seconds;
            public float[] center, size, low, high;
            public bool repeats;

            public bool MovesTheSurface => name == "swell_motion" || name == "chop_motion" || name == "patch_motion";
        }
    }
}
