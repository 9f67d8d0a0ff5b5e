// Select this folder's bake.json, then choose this bake under Assets > Import Spume Bake.
#if UNITY_EDITOR
using System;
using System.IO;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace SPUME_BAKE
{
    public static class SpumeImport
    {
        [MenuItem("Assets/Import Spume Bake/SPUME_BAKE")]
        public static void Import()
        {
            string path = AssetDatabase.GetAssetPath(Selection.activeObject);
            if (Path.GetFileName(path) != "bake.json") throw new ArgumentException("Select the bake.json first.");
            string folder = path.Substring(0, path.Length - "bake.json".Length);
            var json = AssetDatabase.LoadAssetAtPath<TextAsset>(path);
            var bake = JsonUtility.FromJson<SpumeBake>(json.text);

            // One that is there keeps the parameters that have been set on it.
            var material = AssetDatabase.LoadAssetAtPath<Material>(folder + "spume.mat");
            if (material == null)
            {
                material = new Material(AssetDatabase.LoadAssetAtPath<Shader>(folder + "spume.shader"));
                AssetDatabase.CreateAsset(material, folder + "spume.mat");
            }
            // A cartoon sea reads the depth of the opaque scene, so it is drawn after that.
            material.renderQueue = bake.material.style == "toon" ? (int)RenderQueue.Transparent - 100 : (int)RenderQueue.Geometry;
            foreach (SpumeBake.Map map in bake.picture.maps)
            {
                SetOptions(folder + map.file, map);
                if (map.uniform != "") material.SetTexture(map.uniform, AssetDatabase.LoadAssetAtPath<Texture2D>(folder + map.file));
            }
            EditorUtility.SetDirty(material);
            AssetDatabase.SaveAssets();

            var water = new GameObject("SPUME_BAKE");
            water.SetActive(false);
            water.AddComponent<SpumeOcean>().bakeJson = json;
            water.GetComponent<MeshRenderer>().sharedMaterial = material;
            water.GetComponent<MeshRenderer>().shadowCastingMode = ShadowCastingMode.Off;
            water.SetActive(true);
            Undo.RegisterCreatedObjectUndo(water, "Import Spume Bake");
        }

        // The defaults would shrink, compress and gamma-correct what is data.
        static void SetOptions(string path, SpumeBake.Map map)
        {
            var importer = (TextureImporter)AssetImporter.GetAtPath(path);
            importer.sRGBTexture = importer.alphaIsTransparency = map.color_space == "srgb";
            importer.mipmapEnabled = importer.ignoreMipmapLimit = true;
            importer.streamingMipmaps = false;
            importer.isReadable = map.MovesTheSurface;
            importer.wrapMode = TextureWrapMode.Repeat;
            importer.filterMode = FilterMode.Trilinear;
            TextureImporterPlatformSettings platform = importer.GetDefaultPlatformTextureSettings();
            platform.maxTextureSize = 16384;
            platform.textureCompression = TextureImporterCompression.Uncompressed;
            platform.format = TextureImporterFormat.RGBA32;
            importer.SetPlatformTextureSettings(platform);
            importer.SaveAndReimport();
        }
    }
}
#endif
