#include <algorithm>
#include <set>

#include "accessor.hpp"
#include "steps.hpp"

namespace tw::gltf {
namespace {

/// Exporters bake every bone in every clip, and most of those tracks never change.
void drop_repeats(ClipTrack& track, std::size_t width) {
  if (track.interpolation == Interpolation::cubic) return;
  const float* values = track.values.data();
  if (!std::equal(values + width, values + track.values.size(), values)) return;
  track.seconds.resize(1);
  track.values.resize(width);
}

void normalize_rotations(std::vector<float>& values) {
  for (std::size_t at = 0; at < values.size(); at += 4) {
    float* parts = &values[at];
    const Quat unit = to_unit(Quat{parts[0], parts[1], parts[2], parts[3]});
    std::ranges::copy(std::array{unit.x, unit.y, unit.z, unit.w}, parts);
  }
}

void read_channel(Work& work, const Value& channel, const Value& samplers, ModelClip& clip) {
  Document& document = work.document;
  const Value sampler = channel["sampler"].item_of(samplers);
  const Value input = sampler["input"];
  ClipTrack track{.seconds = read_floats(document, input, 1).numbers};
  if (!std::ranges::is_sorted(track.seconds)) {
    input.refuse("gltf.bad_value", {"names times that go backwards"});
  }
  clip.length_seconds = tw::max(clip.length_seconds, track.seconds.back());

  const Value target = channel["target"];
  if (!target["node"]) return;  // It is for an extension.
  track.node = work.node_places[target["node"].index_in(document["nodes"])];
  track.target = static_cast<TrackTarget>(
      target["path"].choice({"translation", "rotation", "scale", "weights"}));
  if (const Value way = sampler["interpolation"]) {
    track.interpolation = static_cast<Interpolation>(way.choice({"STEP", "LINEAR", "CUBICSPLINE"}));
  }
  const bool is_morph = track.target == TrackTarget::morph_weights;
  std::size_t width = track.target == TrackTarget::rotation ? 4 : 3;
  if (is_morph) {
    const std::int32_t mesh = work.model.nodes[track.node].mesh;
    width = mesh < 0 ? 0 : work.model.meshes[static_cast<std::size_t>(mesh)].morph_targets.size();
    if (width == 0) return;
  }
  const bool is_cubic = track.interpolation == Interpolation::cubic;
  track.values = read_floats(document, sampler["output"], is_morph ? 1 : width).numbers;
  const std::size_t needed = track.seconds.size() * width * (is_cubic ? 3 : 1);
  if (track.values.size() != needed) {
    sampler["output"].refuse("gltf.bad_range",
                             {"has ", track.values.size(), " numbers, but its keys need ", needed});
  }
  drop_repeats(track, width);
  if (track.target == TrackTarget::rotation && !is_cubic) normalize_rotations(track.values);
  clip.tracks.push_back(std::move(track));
}

void add_events(const Value& events, ModelClip& clip) {
  constexpr std::string_view remedy =
      R"(Give times in seconds from its start: {"step": [0.1, 0.5]}.)";
  if (!events.json()->is_object()) events.refuse("gltf.bad_event", {"must be an object"}, remedy);
  for (const JsonMember& member : events.json()->members()) {
    const Value times = events[member.key];
    for (const Value& time : member.value.is_array() ? times.items() : std::vector{times}) {
      if (!time.json()->is_number()) time.refuse("gltf.bad_event", {"must be a number"}, remedy);
      const float seconds = time.json()->as_float();
      // A length such as two thirds of a second can only be typed roughly.
      if (seconds < 0 || seconds > clip.length_seconds + 0.01F) {
        time.refuse("gltf.bad_event",
                    {"is ", seconds, ", but the clip lasts ", clip.length_seconds}, remedy);
      }
      clip.events.push_back({Name::intern(member.key), tw::min(seconds, clip.length_seconds)});
    }
  }
  std::ranges::sort(clip.events, {}, [](const ClipEvent& event) {
    return std::pair(event.seconds, event.name.text());
  });
}

void add_events_of_settings(const Value& events, std::vector<ModelClip>& clips) {
  for (const JsonMember& member : events.json()->members()) {
    const auto clip = std::ranges::find(clips, Name::intern(member.key), &ModelClip::name);
    if (clip == clips.end()) {
      std::vector<std::string_view> names;
      names.reserve(clips.size());
      for (const ModelClip& known : clips) names.push_back(known.name.text());
      events[member.key].refuse("gltf.bad_event", {"names a clip that the model lacks"},
                                suggest_name(member.key, names));
    }
    add_events(events[member.key], *clip);
  }
}

}  // namespace

void read_clips(Work& work, const Value& events) {
  std::vector<ModelClip>& clips = work.model.clips;
  std::set<Name> names;
  for (const Value& json : work.document["animations"].items()) {
    ModelClip clip{.name = json["name"].name()};
    while (clip.name.empty() || !names.insert(clip.name).second) {
      clip.name = Name::intern(concat({clip.name.empty() ? "clip" : clip.name, "_", clips.size()}));
    }
    for (const Value& channel : json["channels"].items()) {
      read_channel(work, channel, json["samplers"], clip);
    }
    const auto target = [](const ClipTrack& track) { return std::pair(track.node, track.target); };
    std::ranges::sort(clip.tracks, {}, target);
    if (std::ranges::adjacent_find(clip.tracks, {}, target) != clip.tracks.end()) {
      json.refuse("gltf.bad_value", {"has two channels for one property of one node"});
    }
    clips.push_back(std::move(clip));
  }
  if (events) add_events_of_settings(events, clips);
}

}  // namespace tw::gltf
