#include <meshoptimizer.h>

#include <tickwork/animation/pose.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

constexpr std::string_view one_texel_image =
    R"([{"uri": "data:image/png;base64,)"
    R"(iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNoaPgPAAODAgAApfuJAAAAAElFTkSuQmCC"}])";

Vec3 normal_of(Vec3 a, Vec3 b, Vec3 c) { return normalize(cross(b - a, c - a)); }

TEST_F(Gltf, a_triangle_with_no_normals_or_material_gets_flat_ones_and_the_default) {
  const ModelAsset read = model();
  EXPECT_THAT(corners(), ElementsAre(Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0}));
  EXPECT_EQ(read.vertices[2].normal, (Vec3{0, 0, 1}));
  EXPECT_EQ(read.materials.size(), 1U);
  EXPECT_EQ(counts_of(read).materials, 0U);
}

TEST_F(Gltf, the_last_of_a_repeated_key_counts) {
  const std::string text = R"({"asset": {"version": "1.0"}, )" + to_string(json).substr(1);
  const Result<ImportedModel> imported = import_bytes(text);
  ASSERT_TRUE(imported) << to_string(imported.error());
  EXPECT_EQ(imported->model.vertices.size(), 3U);
}

TEST_F(Gltf, a_sparse_accessor_replaces_elements_with_or_without_a_base_view) {
  view<std::uint8_t>({0, 2});
  view<float>({5, 5, 5, 0, 7, 0});
  json.at("accessors").at(0).set("sparse", json_of(R"({"count": 2, "values": {"bufferView": 2},
      "indices": {"bufferView": 1, "componentType": 5121}})"));
  EXPECT_THAT(corners(), ElementsAre(Vec3{5, 5, 5}, Vec3{1, 0, 0}, Vec3{0, 7, 0}));
  json.at("accessors").at(0).erase("bufferView");
  EXPECT_THAT(corners(), ElementsAre(Vec3{5, 5, 5}, Vec3{0, 0, 0}, Vec3{0, 7, 0}));
  json.at("accessors").at(0).set("count", 2);
  EXPECT_THAT(problem(), HasSubstr("replaces element 2 of 2"));
}

TEST_F(Gltf, indices_may_be_sparse_with_no_view) {
  view<std::uint8_t>({1, 2});
  view<std::uint16_t>({2, 1});
  json.at("accessors").push_back(json_of(R"({"componentType": 5123, "type": "SCALAR", "count": 3,
      "sparse": {"count": 2, "values": {"bufferView": 2},
                 "indices": {"bufferView": 1, "componentType": 5121}}})"));
  primitive().set("indices", 1);
  EXPECT_THAT(corners(), ElementsAre(Vec3{0, 0, 0}, Vec3{0, 1, 0}, Vec3{1, 0, 0}));
}

TEST_F(Gltf, quantised_interleaved_attributes_are_scaled_as_the_specification_says) {
  const std::size_t mixed = view<std::int8_t>(
      {0, 0, 0, 9, -128, 0, 0, 9, 100, 0, 0, 9, 0, 127, 0, 9, 0, -7, 0, 9, 0, 0, -127, 9});
  json.at("bufferViews").at(mixed).set("byteStride", 8);
  attribute("POSITION", accessor(mixed, 5120, "VEC3", 3));
  attribute("NORMAL", accessor(mixed, 5120, "VEC3", 3));
  json.at("accessors").at(2).set("normalized", true);
  json.at("accessors").at(2).set("byteOffset", 4);
  EXPECT_THAT(corners(), ElementsAre(Vec3{0, 0, 0}, Vec3{100, 0, 0}, Vec3{0, -7, 0}));
  EXPECT_EQ(model().vertices[0].normal, (Vec3{-1, 0, 0}));
}

TEST_F(Gltf, strips_fans_and_loops_become_lists_that_keep_their_winding) {
  attribute("POSITION", floats("VEC3", 5, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0}));
  const std::array<std::size_t, 7> index_counts{5, 4, 10, 8, 3, 9, 9};
  for (std::size_t mode = 0; mode < index_counts.size(); ++mode) {
    primitive().set("mode", mode);
    EXPECT_EQ(corners().size(), index_counts[mode]) << mode;
  }
  const auto all_face_front = [&] {
    return std::ranges::all_of(model().vertices,
                               [](const ModelVertex& of) { return of.normal.z == 1; });
  };
  primitive().set("mode", 5);
  EXPECT_TRUE(all_face_front());
  attribute("POSITION", floats("VEC3", 4, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}));
  primitive().set("mode", 6);
  EXPECT_TRUE(all_face_front());
}

TEST_F(Gltf, a_mirrored_node_keeps_its_place_and_its_front_faces) {
  for (const std::string_view node : {R"("scale": [1, 1, -2], "translation": [0, 0, 3])",
                                      R"("matrix": [1,0,0,0, 0,1,0,0, 0,0,-2,0, 0,0,3,1])"}) {
    set("nodes", concat({R"([{"mesh": 0, )", node, "}]"}));
    const ModelAsset read = model();
    EXPECT_THAT(read.nodes[0].rest.apply({1, 2, 4}), is_near(Vec3{1, 2, -5}));
    const auto corner = [&](std::size_t at) {
      return read.collision.points[read.collision.triangles[at]];
    };
    EXPECT_THAT(normal_of(corner(0), corner(1), corner(2)), is_near(Vec3{0, 0, -1}));
  }
}

TEST_F(Gltf, a_texture_transform_scales_then_turns_then_moves_and_may_choose_any_set) {
  set("images", one_texel_image);
  set("samplers", R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9985}])");
  set("textures", R"([{"source": 0, "sampler": 0}])");
  // This shows the image's lower left quarter, turned by a right angle.
  set("materials", R"([{"emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
      {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5], "texCoord": 3}}}}])");
  primitive().set("material", 0);
  attribute("TEXCOORD_3", floats("VEC2", 3, {0, 0, 1, 0, 0, 1}));
  const ModelAsset read = model();
  const MaterialMap& map = read.materials[0].emissive_map;
  const auto texel_of = [&](const ModelVertex& vertex) {
    const Vec2 uv = map.uv_set == 0 ? vertex.uv0 : vertex.uv1;
    return (map.u_axis * uv.x) + (map.v_axis * uv.y) + map.offset;
  };
  EXPECT_THAT(texel_of(read.vertices[1]), is_near(Vec2{0, 0.5F}));
  EXPECT_THAT(texel_of(read.vertices[2]), is_near(Vec2{0.5F, 1}));
  EXPECT_EQ(map.sampler, (MapSampler{MapWrap::clamp, MapWrap::mirror, MapFilter::nearest,
                                     MapFilter::linear, MapMips::nearest}));
}

TEST_F(Gltf, made_tangents_point_right_and_up_in_the_image_on_both_sides_of_a_mirror) {
  set("images", one_texel_image);
  set("textures", R"([{"source": 0}])");
  set("materials", R"([{"normalTexture": {"index": 0}}])");
  primitive().set("material", 0);
  attribute("POSITION", floats("VEC3", 6, {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, -1, 0, 0}));
  attribute("TEXCOORD_0", floats("VEC2", 6, {0, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1}));
  const ModelAsset read = model();
  ASSERT_EQ(read.vertices.size(), 6U);
  for (const ModelVertex& vertex : read.vertices) {
    EXPECT_THAT(cross(vertex.normal, vertex.tangent) * vertex.bitangent_sign,
                is_near(Vec3{0, 1, 0}));
    if (vertex.position.x == 0) continue;
    EXPECT_THAT(vertex.tangent, is_near(vertex.position));
  }
}

TEST_F(Gltf, a_uri_may_hold_spaces_escapes_plus_signs_and_any_script) {
  const std::map<std::string, std::string> paths{
      {"my%20data.bin", "my data.bin"}, {"a b+c.bin", "a b+c.bin"}, {"%E2%9D%A4.bin", "❤.bin"},
      {"模型/♻.bin", "模型/♻.bin"},     {"100%.bin", "100%.bin"},   {"..\\x.bin", "../x.bin"}};
  const std::string bytes = files["data.bin"];
  for (const auto& [uri, path] : paths) {
    files = {{path, bytes}};
    json.at("buffers").at(0).set("uri", uri);
    EXPECT_EQ(problem(), "none") << uri;
  }
  for (const char* uri : {"file:///a.bin", "/a.bin", "C:\\a.bin", "a%00.bin", "data:;base64,a*"}) {
    json.at("buffers").at(0).set("uri", uri);
    EXPECT_THAT(problem(), HasSubstr("gltf.bad_uri")) << uri;
  }
}

TEST_F(Gltf, an_unsupported_extension_is_refused_by_name_only_if_it_is_required) {
  set("extensionsUsed", R"(["KHR_draco_mesh_compression"])");
  EXPECT_THAT(import_bytes(to_string(json))->warnings.at(0).message,
              HasSubstr("KHR_draco_mesh_compression"));
  set("extensionsRequired", R"(["KHR_materials_unlit", "KHR_draco_mesh_compression"])");
  EXPECT_THAT(problem(), AllOf(HasSubstr("KHR_draco_mesh_compression"),
                               HasSubstr("gltf.unsupported_extension")));
}

TEST_F(Gltf, a_view_that_meshoptimizer_packed_is_unpacked) {
  const std::vector<Vec3> points{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}};
  std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), points.data(), 3, 12));
  Json extension = json.at("bufferViews").at(view(packed));
  extension.set("mode", "ATTRIBUTES");
  extension.set("byteStride", 12);
  extension.set("count", 3);
  json.at("bufferViews")
      .at(0)
      .set("extensions", Json::object({{"EXT_meshopt_compression", extension}}));
  EXPECT_EQ(corners(), points);
}

TEST_F(Gltf, a_vertex_keeps_its_four_strongest_joints_and_a_skin_ignores_its_own_node) {
  set("nodes", R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
                   {"translation": [0, 0, 10]}, {}, {}, {}, {}])");
  set("skins", R"([{"joints": [2, 3, 4, 5, 1]}])");
  attribute("JOINTS_0",
            accessor(view<std::uint8_t>({0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3}), 5121, "VEC4", 3));
  attribute("JOINTS_1",
            accessor(view<std::uint8_t>({4, 9, 9, 9, 4, 9, 9, 9, 4, 9, 9, 9}), 5121, "VEC4", 3));
  attribute("WEIGHTS_0", floats("VEC4", 3, {1, 2, 2, 2, 1, 2, 2, 2, 1, 2, 2, 2}));
  attribute("WEIGHTS_1", floats("VEC4", 3, {4, 0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0}));
  const ModelAsset read = model();
  EXPECT_THAT(read.skin_vertices[0].joints, ElementsAre(4, 1, 2, 3));
  EXPECT_THAT(read.skin_vertices[0].weights, ElementsAre(26214, 13107, 13107, 13107));
  EXPECT_THAT(read.bounds.high, is_near(Vec3{1, 1, 4}));
  set("skins", R"([{"joints": [2, 3, 4, 5]}])");
  EXPECT_THAT(problem(), HasSubstr("uses joint 4, but a skin of 4"));
}

TEST_F(Gltf, a_morph_turns_flat_normals_and_widens_the_bounds) {
  floats("VEC3", 3, {0, 0, 0, 0, 0, 0, 0, -1, -1});
  primitive().set("targets", json_of(R"([{"POSITION": 1}])"));
  json.at("meshes").at(0).set("weights", json_of("[0.25]"));
  const ModelAsset read = model();
  EXPECT_THAT(read.vertices[0].normal + read.morph_deltas[0].normal, is_near(Vec3{0, 1, 0}));
  EXPECT_EQ(read.meshes[0].bounds.low.z, -1);
  EXPECT_EQ(read.bounds.low.z, -0.25F);
}

TEST_F(Gltf, only_the_default_scene_shows_and_parents_come_first) {
  set("nodes",
      R"([{"name": "lamp", "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
                   {"name": "other", "mesh": 0}, {"name": "top", "children": [0], "mesh": 0}])");
  set("scenes", R"([{"nodes": [1]}, {"nodes": [2]}])");
  set("scene", "1");
  set("cameras", R"([{"type": "orthographic", "orthographic": {"ymag": 2, "znear": 0}}])");
  set("extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}})");
  const ModelAsset read = model();
  EXPECT_EQ(read.nodes[0].mesh, -1);
  EXPECT_EQ(read.nodes[1].mesh, 0);
  EXPECT_EQ(read.nodes[2].parent, read.node_index("top"));
  EXPECT_EQ(read.nodes[2].light, 0);
  EXPECT_EQ(read.cameras.at(0).height, 4);
  EXPECT_EQ(read.lights.at(0).outer_angle, pi / 4);
}

TEST_F(Gltf, every_clip_has_a_name_of_its_own_and_takes_events_from_the_settings) {
  floats("SCALAR", 3, {0, 1, 2});
  const std::string body = R"("samplers": [{"input": 1, "output": 0}],
      "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]})";
  set("animations",
      concat({"[{", body, R"(, {"name": "run", )", body, R"(, {"name": "run", )", body, "]"}));
  settings = json_of(R"({"events": {"run": {"step": [1.5, 0.5], "hit": 1}}})");
  const ModelAsset read = model();
  EXPECT_EQ(read.clips[0].name.text(), "clip_0");
  EXPECT_EQ(read.clips[2].name.text(), "run_2");
  EXPECT_EQ(read.clip("run")->events.at(1).name.text(), "hit");
  settings = json_of(R"({"events": {"rnu": {}}})");
  EXPECT_THAT(problem(), HasSubstr("Did you mean 'run'"));
  settings = json_of(R"({"events": {"run": {"step": 30}}})");
  EXPECT_THAT(problem(), HasSubstr("the clip lasts 2"));
  settings = json_of(R"({"events": {"run": {"step": "1"}}})");
  EXPECT_THAT(problem(), HasSubstr("Give times in seconds"));
  settings = json_of(R"({"lod": false})");
  EXPECT_THAT(problem(), HasSubstr("Did you mean 'lods'"));
}

TEST_F(Gltf, a_mistake_is_reported_with_its_line_and_path) {
  const Json good = json;
  const auto after = [&](std::string_view key, std::string_view text) {
    json = good;
    set(key, text);
    return problem();
  };
  EXPECT_THAT(after("nodes", R"([{"mesh": 1}])"),
              AllOf(HasSubstr("art/test.gltf:7:"),
                    HasSubstr("'nodes[0].mesh' is 1, but 'meshes' holds 1")));
  EXPECT_THAT(after("nodes", R"([{"mesh": "0"}])"), HasSubstr("must be a whole number"));
  EXPECT_THAT(after("nodes", R"([{"children": [1]}, {"children": [0]}])"), HasSubstr("loop"));
  EXPECT_THAT(after("nodes", R"([{"children": [1, 1]}, {}])"), HasSubstr("has a parent already"));
  EXPECT_THAT(after("asset", R"({"version": "1.0"})"), HasSubstr("gltf.version"));
  EXPECT_THAT(after("buffers", R"([{"uri": "gone.bin", "byteLength": 36}])"),
              HasSubstr("'gone.bin'"));
  EXPECT_THAT(after("bufferViews", R"([{"buffer": 0, "byteLength": 35}])"),
              HasSubstr("ends at byte 36 of a view of 35"));
  EXPECT_THAT(after("accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 2e9}])"),
              HasSubstr("gltf.too_large"));
}

std::string binary_of(Json json, const std::string& data) {
  json.at("buffers").at(0).erase("uri");
  std::string text = to_string(json);
  text.resize((text.size() + 3) / 4 * 4, ' ');
  std::string bytes = "glTF";
  for (const std::size_t number : {std::size_t{2}, 28 + text.size() + data.size(), text.size()})
    put_fixed(bytes, number, 4);
  bytes += "JSON" + text;
  put_fixed(bytes, data.size(), 4);
  return bytes + std::string("BIN\0", 4) + data;
}

TEST_F(Gltf, a_binary_file_equals_its_text_form_and_is_refused_when_cut_short) {
  const std::string bytes = binary_of(json, files["data.bin"]);
  const std::string cooked = write_cooked(model());
  EXPECT_EQ(write_cooked(import_bytes("\xef\xbb\xbf" + to_string(json) + "\r\n")->model), cooked);
  files.clear();
  EXPECT_EQ(write_cooked(import_bytes(bytes)->model), cooked);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(import_bytes(std::string_view(bytes).substr(0, size))) << size;
  }
  for (std::size_t size = 0; size < cooked.size(); ++size) {
    EXPECT_FALSE(read_cooked_model("cut", std::string_view(cooked).substr(0, size))) << size;
  }
}

void list_values(Json& json, std::vector<Json*>& all) {
  all.push_back(&json);
  for (Json& item : json.items()) list_values(item, all);
  for (JsonMember& member : json.members()) list_values(member.value, all);
}

class RiggedGltf : public Gltf {
protected:
  RiggedGltf() {
    attribute("JOINTS_0",
              accessor(view<std::uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}), 5121, "VEC4", 3));
    attribute("WEIGHTS_0", floats("VEC4", 3, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}));
    primitive().set("indices", accessor(view<std::uint8_t>({0, 1, 2}), 5121, "SCALAR", 3));
    primitive().set("targets", json_of(R"([{"POSITION": 0}])"));
    primitive().set("mode", 4);
    set("nodes",
        R"([{"mesh": 0, "skin": 0, "children": [1], "weights": [1]}, {"scale": [1, 1, 1]}])");
    set("skins", R"([{"joints": [0, 1]}])");
    set("animations", R"([{"samplers": [{"input": 3, "output": 3}],
      "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}])");
  }
};

TEST_F(RiggedGltf, a_cooked_model_with_any_byte_changed_is_refused_or_can_be_posed) {
  std::string cooked = write_cooked(model());
  int refused = 0;
  for (char& byte : cooked) {
    byte = static_cast<char>(byte + 3);
    const Result<ModelAsset> read = read_cooked_model("any", cooked);
    byte = static_cast<char>(byte - 3);
    refused += read ? 0 : 1;
    if (!read) continue;
    Pose pose;
    for (const ModelClip& clip : read->clips) pose_at(*read, &clip, 0.5F, pose);
    EXPECT_EQ(pose.nodes.size(), 2U);
    EXPECT_EQ(counts_of(*read).joints, 2U);
  }
  EXPECT_GT(refused, 100);
}

TEST_F(RiggedGltf, whatever_replaces_any_one_value_the_result_is_an_error_or_a_sound_model) {
  ASSERT_EQ(problem(), "none");
  std::vector<Json*> values;
  list_values(json, values);
  const Json replacements = json_of(R"([0, 2, -1, 2147483647, 1e30, "x", [], {}])");
  for (Json* value : values) {
    for (const Json& replacement : replacements.items()) {
      Json kept = std::exchange(*value, replacement);
      const std::string text = to_string(json);
      *value = std::move(kept);
      const Result<ImportedModel> imported = import_bytes(text);
      ASSERT_TRUE(!imported || read_cooked_model("any", write_cooked(imported->model))) << text;
    }
  }
}

}  // namespace
}  // namespace tw::test
