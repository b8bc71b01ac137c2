#include <tickwork/animation/animator.hpp>
#include <tickwork/lua/function.hpp>

namespace tw::lua {
namespace {

struct ClipTable : ClipOptions {
  TW_FIELDS(fade_seconds, speed, loops, layer)
};

const Function animation_functions[] = {
    {"Entity:play_clip(clip, options)", "Fades to a clip of its 3D model, unless that one plays.",
     [](Entity entity, Name clip, const ClipTable& options) { play_clip(entity, clip, options); },
     Side::game},
    {"Entity:restart_clip(clip, options)", "The same, from the clip's start in any case.",
     [](Entity entity, Name clip, const ClipTable& options) {
       restart_clip(entity, clip, options);
     },
     Side::game},
    {"Entity:stop_clip(layer)", "Fades out the clip of a layer, or of the base.",
     [](Entity entity, std::optional<Name> layer) { stop_clip(entity, layer.value_or(Name())); },
     Side::game},
    {"Entity:set_blend(blend, value)", "Moves a blend of its animator among its clips.",
     [](Entity entity, Name blend, float value) { set_blend(entity, blend, value); }, Side::game},
    {"Entity:follow_bone(slot, bone)", "Gives the entity of a slot, which then follows the bone.",
     [](Entity entity, Name slot, Name bone) { return follow_bone(entity, slot, bone); },
     Side::game},
};

}  // namespace
}  // namespace tw::lua
