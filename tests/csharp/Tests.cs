// The expected values are read from the fixtures' own files.
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Likeness;
using static Runner;

internal static class Tests
{
    // A grey square of 2 by 2 pixels, as a PNG.
    private const string Grey =
        "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAFklEQVQI12NMS0tjYGBgYmBgYGBgAAAOggE2o1VLGgAAAABJRU5ErkJggg==";

    public static void BindsEverySymbol()
    {
        MethodInfo[] imports = typeof(Model).Assembly.GetType("Likeness.NativeMethods")!
            .GetMethods(BindingFlags.Public | BindingFlags.Static);
        Array.ForEach(imports, Marshal.Prelink);
        Listed(imports.Select(import => import.Name).OrderBy(name => name, StringComparer.Ordinal),
            string.Join(" ", File.ReadAllLines(Fixture("../c/symbols.txt"))));
        Equal(Version.TryParse(NativeObject.Version, out _), true);
    }

    public static void ListsWhatTheFileHolds()
    {
        using Model model = Puppet();
        Listed(model.Sliders.Select(slider => $"{slider.Name}:{slider.Min}:{slider.DefaultValue}"),
            "age:0:0.25 eye:-1:0 tall:0:0 blink:0:0");
        Listed(model.Colors.Select(color => color.Name), "skin felt");
        Listed(model.Parts[0].Choices.Select(choice => choice.Name), "cone none");
        Listed(model.Nodes.Select(node => node.Parent ?? -9), "-9 -9 -9 2");
        Listed(model.ClipNames, "wink lean");
        Equal(model.Nodes[3].Transform.Translation, Vector3.UnitY);
        Equal(model.Skins[0].InverseBinds[1].Translation, -Vector3.UnitY);
        Equal(model.Materials[0].BaseColor, new Vector4(0.5f, 0.25f, 0.125f, 1));
        Equal(model.Materials[0].Name, "skin");
        Equal(model.Materials[0].NormalTexture, null);
        MeshData body = model.ReadMesh(0);
        Equal(body.Positions[5], new Vector3(1, 2, 0));
        Equal((body.Joints[20], body.JointWeights[5], body.Uvs.Length), ((ushort)1, Vector4.UnitX, 0));
        Listed(body.Primitives[0].Indices, "0 1 3 0 3 2 2 3 5 2 5 4");
        Vector3[] deltas = Enumerable.Repeat(Vector3.One, 6).ToArray();
        model.ReadTargets(0)[1].Spread(deltas);
        Listed(deltas.Select(delta => delta.Z), "0 0 0 0 -0.25 0");
    }

    public static void PresetsAndCodesGiveTheStoredLook()
    {
        using Model model = Puppet();
        using var look = new Look(model);
        Equal(look.ReadPreset(File.ReadAllText(Fixture("version1/puppet.preset.json"))).Single().Contains("tail"), true);
        Equal((look["age"], look.GetPart("hat"), look.GetColor("skin").ToString()), (0.75f, "cone", "#c68642"));
        Equal(look.WriteCode(), File.ReadAllText(Fixture("version1/puppet.code.txt")).Trim());
        Equal(look.WritePreset().Contains("\"tail\": -0.25"), true);
        using var other = new Look(model);
        other.ReadCodeBytes(look.WriteCodeBytes());
        Equal(other.WriteShortCode(), look.WriteShortCode());
        other.ReadPreset(Encoding.Unicode.GetBytes("\uFEFF{\"name\": \"Zoë 雪\"}"), merge: true);
        Equal((other.WritePreset().Contains("Zoë 雪"), other.GetPart("hat")), (true, "cone"));
    }

    public static void RulesHoldRandomPeopleAndStrangers()
    {
        using Model model = Puppet();
        using Rules rules = Rules.Parse("{\"parameters\": {\"eye\": [0.25, 0.5]}}");
        using var look = new Look(model) { ["tall"] = 0.125f };
        look.Randomize(ulong.MaxValue, rules: rules, locks: new[] { "tall" });
        using Look child = Look.Inherit(look, look, 1, rules: rules);
        Equal((look["eye"] is >= 0.25f and <= 0.5f, child["eye"] is >= 0.25f and <= 0.5f), (true, true));
        Equal(look["tall"], 0.125f);
        look["eye"] = 50;
        Equal((look.Sanitize(rules).Count, look["eye"]), (1, 0.5f));
    }

    public static void BlendsAndPosesWithNoGarbage()
    {
        using Model model = Puppet();
        using var look = new Look(model) { ["tall"] = 1 };
        using var weights = new Weights();
        using var blender = new Blender(model, 0, VertexLayout.Positions);
        using var pose = new SkeletonPose(look);
        using Clip lean = Clip.FromModel(model, 1);
        ClipSample[] playing = { new ClipSample(lean, lean.Duration) };
        var blended = new Vector3[6];
        var posed = new Vector3[6];
        void Frame()
        {
            weights.Add("blink", 0.5f);
            weights.Update(look, playing);
            blender.Update<Vector3>(weights.OfNode(0), blended);
            pose.Sample(playing);
            pose.Skin<Vector3>(0, VertexLayout.Positions, blended, posed);
            pose.GetSkinning(0);
        }
        Frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        Frame();
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        ReadOnlySpan<float> ofBody = weights.OfNode(0);
        Listed(weights.OfNode(1).ToArray(), "1");
        Listed(ofBody.ToArray(), "0 0 1 0.5 0 0");
        Equal((look.Binds("blink"), look.Binds("blnk")), (true, false));
        Equal(Vector3.Distance(posed[5], new Vector3(1, 2 + 0.5f - 0.0625f, 1)) < 1e-4, true);
        Equal(pose.GetWorld()[3].Translation, new Vector3(0, 1.5f, 1));
        blender.Invalidate();
        Equal(blender.Update<Vector3>(weights.OfNode(0), blended)[0].Count, 6);
        Blender.Blend<Vector3>(model, 0, weights.OfNode(0), VertexLayout.Normals, posed);
        Equal(Vector3.Distance(posed[5], Vector3.UnitZ) < 1e-4, true);

        look.SetPart("hat", "cone");
        look.SetColor("skin", new Rgb(255, 0, 0));
        Listed(look.GetVisibleIndices(0, model.ReadMesh(0)).Single(), "0 1 3 0 3 2");
        Equal((look.IsVisible(1), look.GetBaseColor(0)), (true, new Vector4(1, 0, 0, 1)));
    }

    public static void PaintsLayersFromFilesThatTheHostServes()
    {
        byte[] controls = Encoding.UTF8.GetBytes(@"{""parameters"": [{""name"": ""ink""}], ""layers"": [{""name"": ""ink"",
            ""material"": ""Paper"", ""image"": ""paper.png"", ""blend"": ""multiply"", ""opacity"": ""ink""}]}");
        var options = new LoadOptions
        {
            ReadFile = path => path == "pak/paper.png" ? Convert.FromBase64String(Grey)
                : path == "pak/é.controls.json" ? controls : null,
        };
        using Model model = Model.Load(File.ReadAllBytes(Fixture("poster.gltf")), "pak/é.gltf", options);
        int image = model.Materials[0].BaseColorTexture!.Image;
        Equal(Convert.ToBase64String(model.ReadImage(image)), Grey);
        Listed(model.DecodeImage(image).Rgba.Take(4), "102 102 102 255");
        using var look = new Look(model);
        using var compositor = new Compositor(model, 0);
        compositor.Update(look);
        Equal(compositor.Pixels, null);
        // 102 is 0.4, whose square is 41.
        foreach ((float ink, byte level) in new[] { (1f, (byte)41), (0.25f, (byte)87) })
        {
            look["ink"] = ink;
            Equal(compositor.Update(look).Height, 2);
            Equal(compositor.Pixels!.Rgba[12], level);
        }
    }

    public static void DressesFinishesAndExports()
    {
        using Model body = Model.Open(Fixture("stick.gltf"));
        using AddOn sign = AddOn.Load(File.ReadAllBytes(Fixture("poster.gltf")), "sign.gltf");
        using Model model = body.With(sign);
        using var bare = new Look(body) { ["tall"] = 0.5f };
        using Look look = bare.CopyTo(model);
        Equal((look["tall"], look.GetPart("sign")), (0.5f, "none"));
        using Clip walk = Clip.FromLibrary(look, "walk");
        var options = new FinishOptions { Rig = RigNames.Unreal, Keep = { "tall" }, Clips = { walk } };
        using Model avatar = look.Finish(options);
        Equal(avatar.Nodes[avatar.FindBone("hips")!.Value].Name, "pelvis");
        Equal((avatar.FindBone("jaw"), avatar.ClipNames.Contains("walk")), (null, true));
        Listed(avatar.ReadTargets(0).Select(target => target.Name), "tall");
        string vrm = Encoding.UTF8.GetString(look.Export(ExportFormat.Vrm, null, "name=Zoë").Bytes);
        Equal((vrm.StartsWith("glTF", StringComparison.Ordinal), vrm.Contains("\"name\":\"Zoë\"")), (true, true));
    }

    public static void MistakesAreExceptions()
    {
        Model model = Puppet();
        var look = new Look(model);
        Equal(Throws<LikenessException>(() => look["eyes"] = 1, "did you mean \"eye\"").Code, ErrorCode.UnknownName);
        Equal(Throws<LikenessException>(() => Model.Open("雪.glb"), "雪.glb").Code, ErrorCode.IO);
        Throws<LikenessException>(() => Model.Load(default), "model");
        Throws<LikenessException>(() => look.SetPart(null!, "cone"), "`name` is NULL");
        Throws<LikenessException>(() => Blender.Blend<Vector3>(model, 0, new float[6], VertexLayout.Positions,
            new Vector3[5]), "60");
        Throws<ArgumentNullException>(() => new Look(null!), "model");
        Throws<ArgumentOutOfRangeException>(() => look.Finish(new FinishOptions { Draws = 0 }), "Draws");
        Throws<IOException>(() => Model.Load(File.ReadAllBytes(Fixture("poster.gltf")), "poster.gltf",
            new LoadOptions { ReadFile = _ => throw new IOException("the pak is torn") }), "torn");
        model.Dispose();
        Throws<ObjectDisposedException>(() => model.ReadMesh(0), "");
        Equal(look["age"], 0.25f);
        look.Dispose();
        Throws<ObjectDisposedException>(() => look["eye"] = 1, "");
    }

    private static Model Puppet() => Model.Load(File.ReadAllBytes(Fixture("puppet.gltf")));
}
