// Select bake.json, then choose this bake under Assets > Import Spume Bake.
#if UNITY_EDITOR
using System;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;

public static class SPUME_BAKE_Import
{
    [MenuItem("Assets/Import Spume Bake/SPUME_BAKE")]
    static void Import()
    {
        string path = AssetDatabase.GetAssetPath(Selection.activeObject);
        if (Path.GetFileName(path) != "bake.json") throw new ArgumentException("Select a bake.json first.");
        string folder = path.Substring(0, path.Length - "bake.json".Length);
        JObject bake = JObject.Parse(File.ReadAllText(path));
        foreach (JToken item in bake["items"].Where(it => (string)it["kind"] != "particles"))
            foreach (JToken file in item["maps"].SelectMany(map => map["files"]))
                SetOptions(folder + file, (int)item["frames"] > 1 || (string)item["kind"] == "waves" ? item["grid"] : null);

        JToken waves = bake["items"].FirstOrDefault(it => (string)it["kind"] == "waves");
        if (waves == null) return;
        var material = new Material(AssetDatabase.LoadAssetAtPath<Shader>(folder + "spume.shader"));
        SetWaves(material, folder, waves);
        SetLook(material, folder, bake["material"]);
        AssetDatabase.CreateAsset(material, folder + "spume.mat");

        var water = new GameObject("Spume Ocean");
        water.transform.position = new Vector3((float)waves["center"][0], (float)bake["sea_level"], (float)waves["center"][1]);
        // Or the flat mesh is culled while its waves are still in view.
        Mesh mesh = UnityEngine.Object.Instantiate(AssetDatabase.LoadAssetAtPath<Mesh>(folder + "spume_grid.obj"));
        float[] reach = waves["maps"][0]["ranges"].Select(range => Mathf.Max(-(float)range[0], (float)range[1])).ToArray();
        mesh.bounds = new Bounds(mesh.bounds.center, mesh.bounds.size + new Vector3(reach[0], reach[1], reach[2]) * 2f);
        AssetDatabase.CreateAsset(mesh, folder + "spume_grid.asset");
        water.AddComponent<MeshFilter>().sharedMesh = mesh;
        water.AddComponent<MeshRenderer>().sharedMaterial = material;
    }

    // The defaults would shrink, compress and gamma-correct what is data.
    static void SetOptions(string path, JToken grid)
    {
        var importer = (TextureImporter)AssetImporter.GetAtPath(path);
        var settings = new TextureImporterSettings();
        importer.ReadTextureSettings(settings);
        settings.textureShape = grid == null ? TextureImporterShape.Texture2D : TextureImporterShape.Texture2DArray;
        settings.flipbookColumns = grid == null ? 1 : (int)grid[0];
        settings.flipbookRows = grid == null ? 1 : (int)grid[1];
        settings.sRGBTexture = false;
        settings.alphaIsTransparency = false;
        settings.npotScale = TextureImporterNPOTScale.None;
        settings.wrapMode = TextureWrapMode.Repeat;
        settings.mipmapEnabled = true;
        importer.SetTextureSettings(settings);
        TextureImporterPlatformSettings platform = importer.GetDefaultPlatformTextureSettings();
        platform.maxTextureSize = 16384;
        platform.textureCompression = TextureImporterCompression.Uncompressed;
        platform.format = TextureImporterFormat.RGBAHalf;
        importer.SetPlatformTextureSettings(platform);
        importer.SaveAndReimport();
    }

    static Vector4 Joined(params JToken[] parts)
    {
        float[] all = parts.SelectMany(part => part is JArray ? part.Values<float>() : new[] { (float)part }).Concat(new float[4]).ToArray();
        return new Vector4(all[0], all[1], all[2], all[3]);
    }

    static void SetWaves(Material material, string folder, JToken waves)
    {
        material.SetVector("_area", Joined(waves["center"], waves["size"]));
        material.SetVector("_book", Joined(waves["frames"], waves["seconds"], waves["grid"]));
        material.SetFloat("_resolution", (float)waves["resolution"]);
        material.SetFloat("_crest", Mathf.Max((float)waves["maps"][0]["ranges"][1][1], 0.01f));
        string[] names = { "_displacement", "_surface" };
        for (int index = 0; index < names.Length; index++)
        {
            JToken map = waves["maps"][index];
            if (map["files"].Count() > 1) throw new ArgumentException("The material needs a bake whose layout is grid.");
            material.SetTexture(names[index], AssetDatabase.LoadAssetAtPath<Texture>(folder + map["files"][0]));
            if ((string)map["format"] != "png") continue;
            Vector4 low = Joined(map["ranges"].Select(range => range[0]).ToArray());
            material.SetVector(names[index] + "_low", low);
            material.SetVector(names[index] + "_span", Joined(map["ranges"].Select(range => range[1]).ToArray()) - low);
        }
    }

    static void SetLook(Material material, string folder, JToken look)
    {
        foreach (JProperty texture in look["textures"].Children<JProperty>())
        {
            SetOptions(folder + texture.Value, null);
            material.SetTexture("_" + texture.Name, AssetDatabase.LoadAssetAtPath<Texture>(folder + texture.Value));
        }
        JToken values = look["values"];
        Func<string, Vector4> joined = names => Joined(names.Split(' ').Select(name => values[name]).ToArray());
        // Values are in Spume's axes, whose Z is Unity's reversed.
        material.SetVector("_sun", Vector4.Scale(joined("sun_x sun_y sun_z"), new Vector4(1, 1, -1, 1)));
        material.SetVector("_sunlight", joined("sun_red sun_green sun_blue"));
        material.SetVector("_water_color", joined("water_color"));
        material.SetFloat("_foam_repeat", joined("foam_repeat").x);
        if ((string)look["style"] == "lace")
        {
            material.SetVector("_foam_color", joined("foam_color"));
            material.SetVector("_glow_color", joined("glow_color") * joined("glow").x);
            material.SetVector("_foam_scattering_color", joined("foam_scattering_color") * joined("foam_scattering").x);
            material.SetVector("_flow", Vector4.Scale(joined("flow flow_period"), new Vector4(1, -1, 1, 1)));
            return;
        }
        Func<string, Vector4> wiggle = layer =>
            Vector4.Scale(joined($"{layer}distortion_strength {layer}distortion_scale {layer}distortion_speed"), new Vector4(1, 1, 1, -1));
        material.SetFloat("_toon", 1);
        material.SetFloat("_foam_threshold", joined("foam_threshold").x);
        material.SetVector("_foam_color", joined("light_foam_color"));
        material.SetVector("_dark_foam_color", joined("dark_foam_color"));
        material.SetVector("_fade", joined("fade_start fade_end"));
        material.SetVector("_wiggle", wiggle(""));
        material.SetVector("_dark_wiggle", wiggle(joined("separate_distortion").x > 0 ? "dark_" : ""));
    }
}
#endif
