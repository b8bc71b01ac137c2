#include <fstream>
#include <set>
#include <sstream>

#include <tickwork/animation/animator.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/import_gltf/gltf_importer.hpp>
#include <tickwork/importer/lone_import.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

class RealModels : public testing::Test {
protected:
  void SetUp() override {
    if (!std::ifstream(data + "gltf/FEATURES.tsv")) GTEST_SKIP() << "no test data in " << data;
  }

  ImportResult cook(const std::string& path) {
    // The characters take seconds with no optimisation, and two tests need them.
    static std::map<std::string, ImportResult> characters;
    if (characters.contains(path)) return characters[path];
    // The kits repeat one large image, and the samples cover compression.
    const Json settings = Json::object({{"compress_textures", path.starts_with("gltf")}});
    ImportResult result =
        import_alone(gltf_importer, real_file_system(), data + path, {.settings = settings});
    if (path.find("Characters") != std::string::npos) characters[path] = result;
    if (!result.ok()) throw std::runtime_error(to_string(result.diagnostics.back()));
    return result;
  }
  ModelAsset model_at(const std::string& path, Name name = "model") {
    return read_cooked_model(name, cook(path).outputs.at(0).bytes).value();
  }
  void check_listed(const std::string& folder, int expected_rows);

  std::string data = TICKWORK_SOURCE_DIR "/../shared/data/";
};

void RealModels::check_listed(const std::string& folder, int expected_rows) {
  std::ifstream table(data + folder + "FEATURES.tsv");
  std::string row;
  std::getline(table, row);
  int rows = 0;
  for (; std::getline(table, row); ++rows) {
    const std::string file = row.substr(0, row.find('\t'));
    SCOPED_TRACE(file);
    std::int64_t errors = 0;
    std::int64_t vertices = 0;
    std::int64_t triangles = 0;
    std::int64_t animations = 0;
    std::istringstream(row.substr(file.size())) >> errors >> vertices >> triangles >> animations;
    const ImportResult result = cook(folder + file);
    EXPECT_EQ(result.facts.at("triangles").as_int64(), triangles);
    EXPECT_EQ(result.facts.at("animations").as_int64(), animations);

    const ModelAsset model = read_cooked_model("model", result.outputs.at(0).bytes).value();
    const auto lists = [&](std::string_view feature) {
      return row.find(feature, file.size()) != std::string::npos;
    };
    const auto has_map = [&](MaterialMap ModelMaterial::* map) {
      return std::ranges::any_of(model.materials, [&](const ModelMaterial& material) {
        return std::ranges::count(result.outputs, (material.*map).texture.text(),
                                  &CookedOutput::name) != 0;
      });
    };
    EXPECT_EQ(has_map(&ModelMaterial::base_color_map), lists("baseColor-map"));
    EXPECT_EQ(has_map(&ModelMaterial::normal_map), lists("normal-map"));
    EXPECT_EQ(has_map(&ModelMaterial::metallic_roughness_map), lists("metallicRoughness-map"));
    EXPECT_EQ(has_map(&ModelMaterial::occlusion_map), lists("occlusion-map"));
    EXPECT_EQ(has_map(&ModelMaterial::emissive_map), lists("emissive-map"));
    EXPECT_EQ(!model.skin_vertices.empty(), lists("skin"));
    EXPECT_EQ(!model.morph_deltas.empty(), lists("morph"));
    EXPECT_FALSE(model.bounds.empty());
  }
  EXPECT_GE(rows, expected_rows);
}

TEST_F(RealModels, each_khronos_sample_has_the_counts_and_features_that_are_listed) {
  check_listed("gltf/", 36);
}

TEST_F(RealModels, each_model_of_the_art_kits_has_the_counts_and_features_that_are_listed) {
  check_listed("art3d/", 66);
}

TEST_F(RealModels, every_packing_of_a_model_cooks_to_the_same_bytes) {
  const std::string box = cook("gltf/Box/glTF/Box.gltf").outputs.at(0).bytes;
  EXPECT_EQ(cook("gltf/Box/glTF-Embedded/Box.gltf").outputs.at(0).bytes, box);
  EXPECT_EQ(cook("gltf/Box/glTF-Binary/Box.glb").outputs.at(0).bytes, box);
  const ModelAsset model = read_cooked_model("box", box).value();
  EXPECT_EQ(model.collision.points.size(), 8U);
  EXPECT_EQ(model.collision.hull.size(), 8U);
  EXPECT_EQ(model.collision.triangles.size(), 36U);
}

TEST_F(RealModels, the_files_beside_a_model_are_its_inputs) {
  std::set<std::string> names;
  for (const ImportInput& input : cook("gltf/Fox/glTF/Fox.gltf").inputs) {
    if (input.kind == InputKind::bytes) names.insert(input.path.substr(input.path.rfind('/') + 1));
  }
  EXPECT_TRUE(names.contains("Fox.bin"));
  EXPECT_TRUE(names.contains("Texture.png"));
}

TEST_F(RealModels, levels_get_coarser_and_clusters_hold_their_triangles) {
  const ModelAsset model = model_at("gltf/NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb");
  std::size_t most_levels = 0;
  for (const ModelMesh& mesh : model.meshes) {
    const MeshPrimitive& primitive = mesh.primitives.at(0);
    most_levels = std::max(most_levels, primitive.lods.size());
    EXPECT_TRUE(std::ranges::is_sorted(primitive.lods, {}, &MeshLod::error));
    EXPECT_TRUE(std::ranges::is_sorted(primitive.lods, std::greater(), &MeshLod::index_count));
    const MeshLod& last = primitive.lods.back();
    for (std::size_t at = primitive.lods[0].first_cluster;
         at < last.first_cluster + last.cluster_count; ++at) {
      const MeshCluster& cluster = model.clusters[at];
      ASSERT_LE(cluster.index_count, 3U * 124);
      for (const std::uint32_t index :
           std::span(model.indices).subspan(cluster.first_index, cluster.index_count)) {
        ASSERT_LE(distance(model.vertices[primitive.first_vertex + index].position, cluster.center),
                  cluster.radius);
      }
    }
  }
  EXPECT_GE(most_levels, 3U);
}

TEST_F(RealModels, skinned_characters_play_every_clip_in_a_scene_and_rewind) {
  Content content;
  content.add(model_at("art3d/kaykit-adventurers/Characters/gltf/Knight.glb", "knight"));
  content.add(model_at("art3d/kaykit-adventurers/Characters/gltf/Mage.glb", "mage"));
  content.add_scene("main", json_of(R"({"entities": [
      {"id": "knight", "model": {"asset": "knight"},
       "animator": {"clip": "Idle", "slots": {"right_hand": "handslot.r"}}},
      {"id": "mage", "position": [2, 0, 0], "model": {"asset": "mage"},
       "animator": {"clip": "move", "slots": {"right_hand": "handslot.r"},
         "blends": {"move": {"clips": {"Idle": 0, "Walking_A": 1, "Running_A": 4}, "value": 2}},
         "layers": [{"name": "arms", "bones": ["chest"]}]}}]})"));
  World world({.content = &content, .memory_bytes = std::size_t{4} << 20U});
  ASSERT_TRUE(load_scene(world, "main"));
  const WorldScope scope(world);
  const Entity knight = find_by_id("knight");
  const ModelAsset& model = *content.find<ModelAsset>("knight");
  std::set<float> heights;
  const auto play_all = [&] {
    for (const ModelClip& clip : model.clips) {
      play_clip(knight, clip.name, {.fade_seconds = 0.03F, .speed = 5});
      play_clip(find_by_id("mage"), clip.name, {.layer = "arms"});
      for (int tick = 0; tick < 4; ++tick) ASSERT_TRUE(world.step());
      const Vec3 hand = knight.slot("right_hand").position_3d();
      EXPECT_LT(length(hand), 3) << clip.name.text();
      heights.insert(hand.y);
    }
  };
  const Snapshot start = world.snapshot();
  play_all();
  const std::uint64_t hash = world.hash();
  EXPECT_GT(heights.size(), 60U);
  world.restore(start);
  play_all();
  EXPECT_EQ(world.hash(), hash);
}

}  // namespace
}  // namespace tw::test
