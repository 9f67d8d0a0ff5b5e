// Plays a baked picture. Its shader and HeightAt share `time`. SpumeImport makes an object that has it.
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;
using Plane2 = System.Numerics.Vector2;

namespace SPUME_BAKE
{
    [ExecuteAlways, RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public class SpumeOcean : MonoBehaviour
    {
        // The mesh follows the camera in its shader, so its bounds are this wide, in metres. A bed that is code may be this high.
        const float BoundsWidth = 2e5f, BoundsHeight = 1000f;

        public TextAsset bakeJson;
        [Tooltip("Draws the graph's land. Turn it off if the scene has its own terrain.")]
        public bool withLand = true;
        [Tooltip("The water is lit from where this shines, in place of the graph's sun.")]
        public Light sun;
        [Tooltip("A patch that was baked round a vessel goes along with this.")]
        public Transform vessel;
        public bool isPlaying = true;
        [Tooltip("In seconds. Set it to keep players in step.")]
        public float time;

        SpumeBake bake;
        SpumeHeights heights;
        MaterialPropertyBlock values;
        Mesh mesh;

        // Unity's Z is Spume's reversed.
        static Vector3 ToSpume(Vector3 local) => new Vector3(local.x, local.y, -local.z);

        static Plane2 Level(Vector3 point) => new Plane2(point.x, point.z);

        Vector3 Shift => vessel != null && bake.picture.has_moving_patch ? ToSpume(transform.InverseTransformPoint(vessel.position)) : Vector3.zero;

        // The height of the water in the world, above or below a point.
        public float HeightAt(Vector3 point)
        {
            Vector3 local = transform.InverseTransformPoint(point);
            local.y = bake.sea_level + heights.HeightAt(Level(ToSpume(local)), time, Level(Shift));
            return transform.TransformPoint(local).y;
        }

        void OnEnable()
        {
            if (bakeJson == null) return;
            bake = JsonUtility.FromJson<SpumeBake>(bakeJson.text);
            Material material = GetComponent<MeshRenderer>().sharedMaterial;
            heights = new SpumeHeights();
            foreach (SpumeBake.Map map in bake.picture.maps.Where(it => it.MovesTheSurface).OrderBy(it => !it.repeats))
                heights.Add(map, ((Texture2D)material.GetTexture(map.uniform)).GetPixelData<byte>(0).ToArray());
            values = new MaterialPropertyBlock();
            values.SetFloat("ring_quads", bake.picture.mesh.half);
            foreach (SpumeBake.Uniform uniform in bake.picture.uniforms.Where(it => it.label == "" && it.value.Length == 3))
                values.SetVector(uniform.name, new Vector3(uniform.value[0], uniform.value[1], uniform.value[2]));
            GetComponent<MeshFilter>().sharedMesh = mesh = Rings(bake.picture.mesh, bake.sea_level);
            RenderPipelineManager.beginCameraRendering += UpdateShader;
        }

        void OnDisable()
        {
            RenderPipelineManager.beginCameraRendering -= UpdateShader;
            DestroyImmediate(mesh);
        }

        void Update()
        {
            if (isPlaying && Application.isPlaying) time += Time.deltaTime;
        }

        void UpdateShader(ScriptableRenderContext context, Camera camera)
        {
            values.SetFloat("spume_time", time);
            values.SetFloat("spume_draws_land", withLand ? 1f : 0f);
            values.SetVector("spume_eye", ToSpume(transform.InverseTransformPoint(camera.transform.position)));
            values.SetVector("spume_patch_shift", Shift);
            if (sun != null)
            {
                Color light = sun.color.linear;
                values.SetVector("spume_sun_direction", ToSpume(transform.InverseTransformDirection(-sun.transform.forward)));
                values.SetVector("spume_sun_light", new Vector3(light.r, light.g, light.b) * (sun.intensity * Mathf.PI));
            }
            GetComponent<MeshRenderer>().SetPropertyBlock(values);
        }

        static Mesh Rings(SpumeBake.Rings rings, float seaLevel)
        {
            var vertices = new List<Vector3>();
            var indices = new List<int>();
            int half = rings.half, side = 2 * half + 1;
            for (int ring = 0; ring < rings.rings; ring++)
                for (int row = -half; row <= half; row++)
                    for (int column = -half; column <= half; column++)
                    {
                        int at = vertices.Count;
                        vertices.Add(new Vector3(column, ring, row));
                        bool isInHole = ring > 0 && Mathf.Max(Mathf.Abs(column + 0.5f), Mathf.Abs(row + 0.5f)) < rings.hole;
                        if (row < half && column < half && !isInHole)
                            indices.AddRange(new[] { at, at + 1, at + side + 1, at, at + side + 1, at + side });
                    }
            var mesh = new Mesh { indexFormat = IndexFormat.UInt32, hideFlags = HideFlags.DontSave };
            mesh.SetVertices(vertices);
            mesh.SetTriangles(indices, 0);
            mesh.bounds = new Bounds(new Vector3(0f, seaLevel, 0f), new Vector3(BoundsWidth, 2f * Mathf.Max(BoundsHeight, rings.reach), BoundsWidth));
            return mesh;
        }
    }
}
