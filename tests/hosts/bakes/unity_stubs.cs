// What the bakes' scripts use of Unity 6, with the signatures that its scripting reference gives. It is compiled, and never run.
using System;
using System.Collections.Generic;

namespace Unity.Collections
{
    public struct NativeArray<T> where T : struct
    {
        public T[] ToArray() => throw null;
    }
}

namespace UnityEngine
{
    using Rendering;

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => throw null;
        public static Vector3 zero => throw null;
        public static Vector3 operator +(Vector3 a, Vector3 b) => throw null;
        public static Vector3 operator -(Vector3 a) => throw null;
        public static Vector3 operator *(Vector3 a, float d) => throw null;
    }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) => throw null;
        public static Vector4 Scale(Vector4 a, Vector4 b) => throw null;
        public static Vector4 operator -(Vector4 a, Vector4 b) => throw null;
        public static Vector4 operator *(Vector4 a, float d) => throw null;
        public static implicit operator Vector4(Vector3 v) => throw null;
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color linear => throw null;
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => throw null;
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
    }

    public struct Mathf
    {
        public const float PI = 3.14159274f;
        public static float Abs(float f) => throw null;
        public static float Min(float a, float b) => throw null;
        public static float Max(float a, float b) => throw null;
        public static float Clamp(float value, float min, float max) => throw null;
    }

    public enum HideFlags { DontSave }
    public enum TextureWrapMode { Repeat }
    public enum FilterMode { Trilinear }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class ExecuteAlways : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent, Type requiredComponent2) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class MinAttribute : Attribute
    {
        public MinAttribute(float min) { }
    }

    public class Object
    {
        public HideFlags hideFlags { get; set; }
        public static T Instantiate<T>(T original) where T : Object => throw null;
        public static void DestroyImmediate(Object obj) { }
    }

    public sealed class GameObject : Object
    {
        public GameObject(string name) { }
        public Transform transform => throw null;
        public T AddComponent<T>() where T : Component => throw null;
        public T GetComponent<T>() => throw null;
        public void SetActive(bool value) { }
    }

    public class Component : Object
    {
        public Transform transform => throw null;
        public T GetComponent<T>() => throw null;
        public T GetComponentInParent<T>() => throw null;
        public T[] GetComponentsInChildren<T>() => throw null;
    }

    public class Behaviour : Component { }
    public class MonoBehaviour : Behaviour { }
    public sealed class Camera : Behaviour { }

    public sealed class Light : Behaviour
    {
        public Color color { get; set; }
        public float intensity { get; set; }
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 forward { get; set; }
        public Vector3 TransformPoint(Vector3 position) => throw null;
        public Vector3 InverseTransformPoint(Vector3 position) => throw null;
        public Vector3 InverseTransformDirection(Vector3 direction) => throw null;
    }

    public class Rigidbody : Component
    {
        public float mass { get; set; }
        public Vector3 GetPointVelocity(Vector3 worldPoint) => throw null;
        public void AddForceAtPosition(Vector3 force, Vector3 position) { }
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Renderer : Component
    {
        public Material sharedMaterial { get; set; }
        public ShadowCastingMode shadowCastingMode { get; set; }
        public void SetPropertyBlock(MaterialPropertyBlock properties) { }
    }

    public class MeshRenderer : Renderer { }

    public sealed class Mesh : Object
    {
        public Bounds bounds { get; set; }
        public IndexFormat indexFormat { get; set; }
        public void SetVertices(List<Vector3> inVertices) { }
        public void SetTriangles(List<int> triangles, int submesh) { }
    }

    public sealed class Shader : Object { }
    public class Texture : Object { }

    public sealed class Texture2D : Texture
    {
        public Unity.Collections.NativeArray<T> GetPixelData<T>(int mipLevel) where T : struct => throw null;
    }

    public class TextAsset : Object
    {
        public string text => throw null;
    }

    public class Material : Object
    {
        public Material(Shader shader) { }
        public int renderQueue { get; set; }
        public Texture GetTexture(string name) => throw null;
        public void SetTexture(string name, Texture value) { }
        public void SetFloat(string name, float value) { }
        public void SetVector(string name, Vector4 value) { }
    }

    public sealed class MaterialPropertyBlock
    {
        public void SetFloat(string name, float value) { }
        public void SetVector(string name, Vector4 value) { }
    }

    public static class JsonUtility
    {
        public static T FromJson<T>(string json) => throw null;
    }

    public class Application
    {
        public static bool isPlaying => throw null;
    }

    public class Time
    {
        public static float deltaTime => throw null;
    }

    public class Physics
    {
        public static Vector3 gravity { get; set; }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum ShadowCastingMode { Off }
    public enum RenderQueue { Geometry = 2000, Transparent = 3000 }
    public struct ScriptableRenderContext { }

    public static class RenderPipelineManager
    {
        public static event Action<ScriptableRenderContext, Camera> beginCameraRendering { add { } remove { } }
    }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    using UnityEngine;

    public enum TextureImporterShape { Texture2D, Texture2DArray }
    public enum TextureImporterNPOTScale { None }
    public enum TextureImporterCompression { Uncompressed }
    public enum TextureImporterFormat { RGBA32, RGBAHalf }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }

    public sealed class Selection
    {
        public static Object activeObject { get; set; }
    }

    public sealed class AssetDatabase
    {
        public static string GetAssetPath(Object assetObject) => throw null;
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => throw null;
        public static void CreateAsset(Object asset, string path) { }
        public static void SaveAssets() { }
    }

    public class EditorUtility
    {
        public static void SetDirty(Object target) { }
    }

    public class Undo
    {
        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { }
    }

    public class AssetImporter : Object
    {
        public static AssetImporter GetAtPath(string path) => throw null;
        public void SaveAndReimport() { }
    }

    public sealed class TextureImporter : AssetImporter
    {
        public bool sRGBTexture { get; set; }
        public bool alphaIsTransparency { get; set; }
        public bool mipmapEnabled { get; set; }
        public bool ignoreMipmapLimit { get; set; }
        public bool streamingMipmaps { get; set; }
        public bool isReadable { get; set; }
        public TextureWrapMode wrapMode { get; set; }
        public FilterMode filterMode { get; set; }
        public void ReadTextureSettings(TextureImporterSettings dest) { }
        public void SetTextureSettings(TextureImporterSettings src) { }
        public TextureImporterPlatformSettings GetDefaultPlatformTextureSettings() => throw null;
        public void SetPlatformTextureSettings(TextureImporterPlatformSettings platformSettings) { }
    }

    public sealed class TextureImporterSettings
    {
        public TextureImporterShape textureShape { get; set; }
        public int flipbookColumns { get; set; }
        public int flipbookRows { get; set; }
        public bool sRGBTexture { get; set; }
        public bool alphaIsTransparency { get; set; }
        public bool mipmapEnabled { get; set; }
        public TextureImporterNPOTScale npotScale { get; set; }
        public TextureWrapMode wrapMode { get; set; }
    }

    public sealed class TextureImporterPlatformSettings
    {
        public int maxTextureSize { get; set; }
        public TextureImporterCompression textureCompression { get; set; }
        public TextureImporterFormat format { get; set; }
    }
}
#endif
