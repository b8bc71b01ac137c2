#include <algorithm>
#include <array>

#include <tickwork/core/text.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/particle_asset/particle_asset.hpp>

namespace tw {
namespace {

constexpr float largest_number = 1e6F;

class ParticleReader : public ObjectReader {
public:
  ParticleReader(const Json& file, Diagnostics& problems)
      : ObjectReader(file, "a style of particles", problems), problems_(problems) {}

  /// One value, or a list of `least` to `most`. `read` gives nothing for a wrong one.
  template <class T, class Read>
  void list(std::string_view key, std::vector<T>& into, std::size_t least, std::size_t most,
            std::string_view expected, Read read) {
    const Json* json = optional(key);
    if (json == nullptr) return;
    const std::span<const Json> items = json->is_array() ? json->items() : std::span(json, 1);
    std::vector<T> values;
    for (const Json& item : items) {
      if (const std::optional<T> value = read(item)) values.push_back(*value);
    }
    if (values.size() == items.size() && items.size() >= least && items.size() <= most) {
      into = std::move(values);
    } else {
      problems_.push_back(wrong_type(*json, key, expected));
    }
  }

  static auto between(float low, float high) {
    return [=](const Json& item) {
      return item.is_number() && item.as_float() >= low && item.as_float() <= high
                 ? std::optional(item.as_float())
                 : std::nullopt;
    };
  }

  void range(std::string_view key, ParticleRange& into, float low = -largest_number,
             float high = largest_number) {
    std::vector ends{into.low, into.high};
    list(key, ends, 1, 2, concat({"a number from ", low, " to ", high, ", or two of them"}),
         between(low, high));
    into = {min(ends.front(), ends.back()), max(ends.front(), ends.back())};
  }

  std::optional<Vec3> vector(std::string_view key) {
    std::vector<float> parts;
    list(key, parts, 2, 3, "[x, y] or [x, y, z]", between(-largest_number, largest_number));
    if (parts.empty()) return std::nullopt;
    return Vec3{parts[0], parts[1], parts.size() == 3 ? parts[2] : 0};
  }

private:
  Diagnostics& problems_;
};

void read_motion(ParticleReader& reader, ParticleAsset& style) {
  style.radius = reader.number("radius", 0, 0, largest_number);
  style.box = reader.vector("box").value_or(Vec3{});
  style.direction = reader.vector("direction");
  style.cone = min(reader.number("cone", pi, 0, 3.15F), pi);
  reader.range("speed", style.speed);
  style.gravity = reader.vector("gravity").value_or(Vec3{});
  style.drag = reader.number("drag", 0, 0, 1000);
  reader.range("rotation", style.rotation);
  reader.range("spin", style.spin);
  style.align = reader.boolean("align", false);
}

void read_look(ParticleReader& reader, ParticleAsset& style) {
  constexpr std::size_t max_steps = 256;
  constexpr std::array<std::string_view, 3> shapes{"soft", "disc", "square"};
  if (reader.required("size") != nullptr) {
    reader.list("size", style.size, 1, max_steps, "a number from 0, or a list of them",
                ParticleReader::between(0, largest_number));
  }
  reader.list("color", style.color, 1, max_steps, "a colour such as \"#ff8800\", or a list of them",
              [](const Json& item) {
                return item.is_string() ? parse_color(item.as_string()) : std::nullopt;
              });
  reader.range("scale", style.scale, 0, 1000);
  style.sheet = Name::intern(reader.string("sheet"));
  reader.list("frames", style.frames, 1, max_steps, "a frame's number, or a list of them",
              [](const Json& item) {
                const Result<std::int64_t> frame = read_int(item, "frames", 0, 65'535);
                return frame ? std::optional(static_cast<int>(*frame)) : std::nullopt;
              });
  style.shape = static_cast<ParticleShape>(reader.choice("shape", shapes));
  style.additive = reader.boolean("additive", false);
  style.brightness = reader.number("brightness", 1, 0, 1000);
  style.layer = reader.integer("layer", style.layer, -1'000'000, 1'000'000);
}

}  // namespace

ParticleAsset read_particle_file(const Json& file, Diagnostics& problems) {
  ParticleAsset style;
  ParticleReader reader(file, problems);
  reader.integer("format", 1, 1, 1);
  style.rate = reader.number("rate", style.rate, 0, largest_number);
  style.count = reader.integer("count", style.count, 0, max_particles);
  reader.range("lifetime", style.lifetime, 0.001F, 60);
  style.prewarm = reader.boolean("prewarm", false);
  style.local = reader.boolean("local", false);
  read_motion(reader, style);
  read_look(reader, style);
  reader.refuse_unknown_keys();
  if (style.rate * style.lifetime.high > max_particles) {
    problems.push_back(
        error_at(file.at("rate"), "particles.too_many",
                 concat({"an emitter would have more than ", max_particles, " particles at once"}),
                 "Lower 'rate' or 'lifetime'."));
  }
  return style;
}

Result<ParticleAsset> read_cooked_particles(Name name, std::string_view bytes) {
  const Result<Json> file = parse_json(bytes, name.text());
  if (!file) return failure(file.error());
  Diagnostics problems;
  ParticleAsset style = read_particle_file(*file, problems);
  if (!problems.empty()) return failure(problems.front());
  style.name = name;
  return style;
}

}  // namespace tw
