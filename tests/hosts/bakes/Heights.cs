// Prints a bake's heights: Heights SECONDS X,Z... Each map's texels are in a file of its name, as Unity would hold them.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text.Json;
using Spume_beach_unity;

static class Heights
{
    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var options = new JsonSerializerOptions { IncludeFields = true };
        var bake = JsonSerializer.Deserialize<SpumeBake>(File.ReadAllText("bake.json"), options);
        var heights = new SpumeHeights();
        foreach (SpumeBake.Map map in bake.picture.maps.Where(it => it.MovesTheSurface).OrderBy(it => !it.repeats))
            heights.Add(map, File.ReadAllBytes(map.name));
        foreach (float[] place in arguments.Skip(1).Select(pair => pair.Split(',').Select(float.Parse).ToArray()))
            Console.WriteLine(heights.HeightAt(new Vector2(place[0], place[1]), float.Parse(arguments[0]), Vector2.Zero));
    }
}
